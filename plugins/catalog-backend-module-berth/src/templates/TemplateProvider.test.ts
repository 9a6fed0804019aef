import { readdirSync } from 'node:fs';
import { resolvePackagePath } from '@backstage/backend-plugin-api';
import { ConfigReader } from '@backstage/config';
import { readClusters } from '../resources/readClusters';
import { TemplateProvider } from './TemplateProvider';

async function provided(berth) {
  const config = new ConfigReader({ berth });
  const applyMutation = jest.fn();
  const provider = await TemplateProvider.fromConfig(
    config,
    readClusters(config),
  );
  await provider.connect({
    applyMutation,
  });
  return applyMutation.mock.calls[0][0].entities
    .map(({ entity }) => entity.metadata.name)
    .sort();
}

describe('TemplateProvider', () => {
  it('provides every shipped template when there are clusters of both kinds', async () => {
    const files = readdirSync(
      resolvePackagePath(
        '@berth/backstage-plugin-catalog-backend-module-berth',
        'templates',
      ),
    );
    expect(
      await provided({ nomad: [{ name: 'a' }], kubernetes: [{ name: 'b' }] }),
    ).toEqual(files.map(file => file.replace('.yaml', '')).sort());
  });

  it('leaves out those that no cluster can run', async () => {
    expect(await provided({})).toEqual([]);
    expect(await provided({ nomad: [{ name: 'a' }] })).not.toContain(
      'restricted-project',
    );
  });

  it('follows berth.templates, and refuses a name that it does not ship', async () => {
    expect(await provided({ templates: ['restricted-project'] })).toEqual([
      'restricted-project',
    ]);
    await expect(provided({ templates: ['../secret'] })).rejects.toThrow(
      /berth.templates.*Choose from/,
    );
  });
});
