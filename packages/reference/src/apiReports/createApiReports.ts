import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { repoPath } from '@berth/sandbox';
import {
  CompilerState,
  Extractor,
  ExtractorConfig,
  ExtractorLogLevel,
} from '@microsoft/api-extractor';
import { EntryPoint, findEntryPoints } from './findEntryPoints';

/**
 * Each entry point's report, by path. Any warning is an error. `yarn reference` first writes the
 * declarations afresh, because an incremental build may order inferred unions differently.
 */
export function createApiReports(): Map<string, string> {
  const entries = findEntryPoints();
  const scratch = mkdtempSync(join(tmpdir(), 'berth-reports-'));
  try {
    // One compilation serves all entry points.
    const compilerState = CompilerState.create(configFor(entries[0], scratch), {
      additionalEntryPoints: entries.map(entry => entry.declarations),
    });
    const reports = new Map<string, string>();
    const problems: string[] = [];
    for (const entry of entries) {
      Extractor.invoke(configFor(entry, scratch), {
        compilerState,
        localBuild: true,
        messageCallback(message) {
          message.handled = true;
          if (message.category !== 'console' && message.logLevel !== 'none') {
            problems.push(message.formatMessageWithLocation(repoPath()));
          }
        },
      });
      const report = readFileSync(join(scratch, entry.report), 'utf8');
      // The extractor's own rule would also ask for a comment on each member, such as `name`.
      for (const [, declaration] of report.matchAll(
        /^\/\/ @\w+ \(undocumented\)\n(.*)/gm,
      )) {
        problems.push(`${entry.folder}: no TSDoc on ${declaration}`);
      }
      reports.set(join(entry.folder, entry.report), report);
    }
    if (problems.length > 0) {
      throw new Error(`The public API has warnings:\n${problems.join('\n')}`);
    }
    return reports;
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

function configFor(entry: EntryPoint, scratch: string): ExtractorConfig {
  const warn = {
    logLevel: ExtractorLogLevel.Warning,
    addToApiReportFile: false,
  };
  const ignore = { logLevel: ExtractorLogLevel.None };
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: repoPath(entry.folder, 'package.json'),
    configObject: {
      projectFolder: repoPath(),
      mainEntryPointFilePath: entry.declarations,
      newlineKind: 'lf',
      compiler: {
        overrideTsconfig: {
          extends: './tsconfig.json',
          include: [],
          files: [entry.declarations],
          compilerOptions: { types: [], incremental: false },
        },
      },
      apiReport: {
        enabled: true,
        reportFileName: entry.report,
        reportFolder: scratch,
        reportTempFolder: join(scratch, 'draft'),
      },
      tsdocMetadata: { enabled: false },
      messages: {
        // The compiler's errors are for `yarn tsc` to report.
        compilerMessageReporting: { default: ignore },
        tsdocMessageReporting: { default: warn },
        extractorMessageReporting: {
          default: warn,
          'ae-undocumented': ignore,
          // A package of the workspace resolves to its source.
          'ae-wrong-input-file-type': ignore,
        },
      },
    },
  });
}
