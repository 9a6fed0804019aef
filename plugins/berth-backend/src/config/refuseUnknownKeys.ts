import { ConfigSection } from './ConfigSection';
import { Keys, knownKeys } from './knownKeys';

/**
 * Backstage ignores a misspelt key. That is not harmless here: a rule with
 * `namespaces` in place of `namespace` would give its owner every namespace.
 */
export function refuseUnknownKeys(root: ConfigSection): void {
  function check(value: unknown, keys: Keys, path: string): void {
    if (keys === true || typeof value !== 'object' || value === null) {
      return;
    }
    if (Array.isArray(value)) {
      value.forEach((item, index) => check(item, keys, `${path}[${index}]`));
      return;
    }
    for (const [key, child] of Object.entries(value)) {
      if (!Object.hasOwn(keys, key)) {
        throw root.invalid(
          `${path}.${key}`,
          `there is no such key. Choose from ${Object.keys(keys).join(', ')}.`,
        );
      }
      check(child, keys[key], `${path}.${key}`);
    }
  }
  check(root.section('berth')?.config.get(), knownKeys, 'berth');
}
