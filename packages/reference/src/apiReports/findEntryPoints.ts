import { repoPath } from '@berth/sandbox';
import { readPublishedPackages } from '../code/readPublishedPackages';

export interface EntryPoint {
  folder: string;
  declarations: string;
  /** Such as `report.api.md`, or `report-legacy.api.md` for `./legacy`. */
  report: string;
}

export function findEntryPoints(): EntryPoint[] {
  return readPublishedPackages().flatMap(({ folder, main, exports }) =>
    Object.entries(exports ?? { '.': main })
      .filter(([, source]) => /\.tsx?$/.test(source))
      .map(([name, source]) => ({
        folder,
        declarations: repoPath(
          'dist-types/reference',
          folder,
          source.replace(/\.tsx?$/, '.d.ts'),
        ),
        report: `report${name.slice(1).replaceAll('/', '-')}.api.md`,
      })),
  );
}
