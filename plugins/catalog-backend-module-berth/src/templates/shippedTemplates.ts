import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { resolvePackagePath } from '@backstage/backend-plugin-api';
import { Entity } from '@backstage/catalog-model';
import { JsonObject } from '@backstage/types';
import { parse } from 'yaml';

export type FormStep = JsonObject & {
  title: string;
  properties: Record<string, JsonObject>;
};

export type Template = Entity & {
  spec: {
    parameters: FormStep[];
    steps: Array<JsonObject & { action: string; input: JsonObject }>;
  };
};

export async function readShippedTemplates(): Promise<Template[]> {
  const folder = resolvePackagePath(
    '@berth/backstage-plugin-catalog-backend-module-berth',
    'templates',
  );
  const files = await readdir(folder);
  return Promise.all(
    files.map(async file => parse(await readFile(join(folder, file), 'utf8'))),
  );
}
