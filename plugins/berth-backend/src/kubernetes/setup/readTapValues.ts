import { InputError } from '@backstage/errors';
import { Document, parseDocument } from 'yaml';

const BASE64 = /^[A-Za-z0-9+/=\s]+$/;

/** The file's text, given as it is or as base64, which survives a one-line password field. */
export function decodeTapValues(given: string): string {
  // A YAML map has a colon, and base64 has none.
  if (!BASE64.test(given)) {
    return given;
  }
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(
      Buffer.from(given, 'base64'),
    );
  } catch {
    throw new InputError(
      'tap-values.yaml: This is not a UTF-8 file in base64. Save the file as UTF-8, and give what `base64 < tap-values.yaml` prints.',
    );
  }
}

/** The parser's messages quote the source, so an error here tells only a line and a code. */
export function readTapValues(text: string): {
  document: Document.Parsed;
  values: unknown;
} {
  // To YAML it is a letter, so the line would be read as something else.
  const spaced = text
    .split('\n')
    .findIndex(line => /^[ -]*(\u00a0|[\w.-]+:\u00a0)/.test(line));
  if (spaced >= 0) {
    throw new InputError(
      `tap-values.yaml: Line ${spaced + 1} has a no-break space, as text from a web page often does. Replace each with a plain space, or paste the file itself.`,
    );
  }
  const document = parseDocument(text, {
    merge: true,
    keepSourceTokens: true,
    logLevel: 'error',
  });
  const [error] = document.errors;
  if (error) {
    const hint = text.trim().includes('\n')
      ? ''
      : ' A password field drops line breaks: give what `base64 < tap-values.yaml` prints.';
    throw new InputError(
      `tap-values.yaml: Line ${error.linePos?.[0].line} is not valid here (${error.code}). Give one YAML document with no repeated key.${hint}`,
    );
  }
  try {
    // Through JSON, so that an alias shares nothing with its anchor.
    return { document, values: JSON.parse(JSON.stringify(document.toJS())) };
  } catch {
    throw new InputError(
      'tap-values.yaml: Its YAML aliases cannot be resolved. Quote any value that starts with *.',
    );
  }
}
