import { createComponentExtension } from '@backstage/core-plugin-api';
import { berthPlugin } from './plugin';

export function lazyExtension(
  name: string,
  lazy: () => Promise<() => JSX.Element | null>,
): () => JSX.Element | null {
  return berthPlugin.provide(
    createComponentExtension({ name, component: { lazy } }),
  );
}
