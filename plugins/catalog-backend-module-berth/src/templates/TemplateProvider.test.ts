import { readdirSync } from 'node:fs';
import { resolvePackagePath } from '@backstage/backend-plugin-api';
import { ConfigReader } from '@backstage/config';
import { readClusters } from '../resources/readClusters';
import { TemplateProvider } from './TemplateProvider';

const writable = {
  nomad: [{ name: 'a', write: {} }],
  kubernetes: [{ name: 'b', write: {} }],
};
const github = {
  kind: 'github',
  action: 'publish:github:pull-request',
  urlOutput: 'remoteUrl',
  hosts: ['git.example.com'],
};

/** The names of the templates. With `publishers`, of those that open a pull request. */
async function provided(berth, publishers?) {
  const config = new ConfigReader({ berth });
  const applyMutation = jest.fn();
  const provider = await TemplateProvider.fromConfig(
    config,
    readClusters(config),
  );
  const chosen = publishers
    ? provider.forPullRequests(onFound => onFound(publishers))
    : provider;
  await chosen.connect({ applyMutation });
  return applyMutation.mock.calls[0][0].entities
    .map(({ entity }) => entity.metadata.name)
    .sort();
}

describe('TemplateProvider', () => {
  it('provides every shipped template when there are writable clusters of both kinds', async () => {
    const files = readdirSync(
      resolvePackagePath(
        '@berth/backstage-plugin-catalog-backend-module-berth',
        'templates',
      ),
    );
    expect(await provided(writable)).toEqual(
      files.map(file => file.replace('.yaml', '')).sort(),
    );
  });

  it('leaves out those that no cluster can run', async () => {
    expect(await provided({})).toEqual([]);
    expect(await provided({ nomad: writable.nomad })).not.toContain(
      'restricted-project',
    );
  });

  it('has only those that render for a cluster without a write credential', async () => {
    expect(
      await provided({ nomad: [{ name: 'a' }], kubernetes: [{ name: 'b' }] }),
    ).toEqual([
      'nomad-autoscaler',
      'nomad-cinder-plugin',
      'tap-workload-type',
      'tkg-csi-resizer',
    ]);
  });

  it('has those that open a pull request once the portal can, with no write credential', async () => {
    expect(await provided(writable, [])).toEqual([]);
    expect(await provided({ nomad: [{ name: 'a' }] }, [github])).toEqual([
      'nomad-service-pull-request',
    ]);
    expect(await provided({ kubernetes: [{ name: 'b' }] }, [github])).toEqual([
      'project-pull-request',
      'server-pull-request',
    ]);
    expect(
      await provided({ ...writable, templates: ['server-pull-request'] }, [
        github,
      ]),
    ).toEqual(['server-pull-request']);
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
