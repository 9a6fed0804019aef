import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';
import { Config } from '@backstage/config';
import { InputError, toError } from '@backstage/errors';
import { fileContent, TextSource } from './fileContent';

/** A part of the config that knows its own path, so that an error can name the key. */
export class ConfigSection {
  constructor(
    readonly config: Config,
    private readonly path = '',
  ) {}

  section(key: string): ConfigSection | undefined {
    const config = this.config.getOptionalConfig(key);
    return config && new ConfigSection(config, this.pathOf(key));
  }

  sections(key: string): ConfigSection[] {
    return (this.config.getOptionalConfigArray(key) ?? []).map(
      (config, index) =>
        new ConfigSection(config, `${this.pathOf(key)}[${index}]`),
    );
  }

  invalid(key: string, problem: string): Error {
    return new InputError(
      `Invalid config at '${this.pathOf(key)}': ${problem}`,
    );
  }

  /** Reads an optional string through `parse`, whose error then names the key. */
  parsed<Value>(
    key: string,
    parse: (text: string) => Value,
  ): Value | undefined {
    const text = this.config.getOptionalString(key);
    return text === undefined
      ? undefined
      : this.attempt(key, () => parse(text));
  }

  url(key: string): string | undefined {
    return this.parsed(key, text => {
      const url = URL.canParse(text) ? new URL(text) : undefined;
      if (
        !url ||
        !/^https?:$/.test(url.protocol) ||
        url.username ||
        url.password ||
        url.search
      ) {
        throw new Error(
          'write an http or https address, with no login or query in it.',
        );
      }
      return `${url.origin}${url.pathname.replace(/\/+$/, '')}`;
    });
  }

  file(key: string): TextSource | undefined {
    return this.parsed(key, path => fileContent(path, this.pathOf(key)));
  }

  /** Reads `token` or `tokenFile`. */
  token(): TextSource | undefined {
    const token = this.config.getOptionalString('token');
    const file = this.file('tokenFile');
    if (token && file) {
      throw this.invalid('token', 'set either token or tokenFile, not both.');
    }
    return token ? async () => token : file;
  }

  entityRef(key: string, defaultKind: string): string | undefined {
    return this.parsed(key, text =>
      stringifyEntityRef(parseEntityRef(text, { defaultKind })),
    );
  }

  /** Reads references to groups or users. */
  principals(key: string): string[] {
    return (this.config.getOptionalStringArray(key) ?? []).map(text =>
      this.attempt(key, () =>
        stringifyEntityRef(parseEntityRef(text, { defaultKind: 'group' })),
      ),
    );
  }

  private attempt<Value>(key: string, read: () => Value): Value {
    try {
      return read();
    } catch (error) {
      throw this.invalid(key, toError(error).message);
    }
  }

  private pathOf(key: string): string {
    return this.path ? `${this.path}.${key}` : key;
  }
}
