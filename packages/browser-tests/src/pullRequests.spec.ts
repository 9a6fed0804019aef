import { kubectl, nomadCli, readConnection } from '@berth/sandbox';
import { expect, Page } from '@playwright/test';
import { removeNomadService } from './fixtures/nomadLeftovers';
import { test } from './fixtures/test';
import { uniqueName } from './fixtures/uniqueName';

const repository = { Owner: 'demo', Repository: 'shop', Folder: 'apps/new' };

/** The files that reached the stand-in for GitHub. */
async function arrived(page: Page): Promise<Record<string, string>> {
  const link = page.getByRole('link', { name: 'Open the pull request' });
  const response = await fetch((await link.getAttribute('href'))!);
  return (await response.json()).files;
}

const apply = (input: string) => kubectl(['apply', '--filename=-'], { input });

test('a project and a server in it arrive as pull requests, and run once applied', async ({
  page,
  portal,
}) => {
  const project = uniqueName('team-a');
  const name = uniqueName('ledger');
  await portal.signIn('Developer');
  await portal.runTemplate('project-pull-request', [
    { Name: project, Owner: 'Team A', 'Node pool': 'special' },
    { CPU: '2' },
    repository,
  ]);
  const forProject = await arrived(page);
  expect(forProject['apps/new/catalog-info.yaml']).toContain('kind: Component');
  await apply(forProject[`apps/new/projects/${project}.yaml`]);
  await portal.openResource('restricted-project', project);

  for (const image of ['ledger:1', 'ledger:2']) {
    await portal.runTemplate('server-pull-request', [
      { Name: name, Owner: 'Team A', Namespace: project, Delivery: 'Direct' },
      { Image: image },
      {},
      repository,
    ]);
    const files = await arrived(page);
    expect(files['apps/new/catalog-info.yaml']).toContain('kind: Component');
    await apply(files['apps/new/config/workload.yaml']);
    await portal.openResource('kubernetes-server', name);
    await expect(portal.card('Server')).toContainText(image);
    await expect(portal.card('Server')).toContainText('Running');
  }
});

test.describe('on Nomad', () => {
  const name = uniqueName('ledger');
  test.afterEach(() => removeNomadService(name));

  test('a volume and its job arrive in one pull request, and run once applied', async ({
    page,
    portal,
  }) => {
    test.skip(
      !readConnection().nomad.canClaim,
      'Without root, Nomad cannot mount a CSI volume',
    );
    await portal.signIn('Developer');
    await portal.runTemplate('nomad-service-pull-request', [
      {
        Namespace: 'team-a',
        Name: name,
        Owner: 'Team A',
        Driver: 'Exec',
        Command: '/bin/sh',
        Arguments: '-c\ntrap exit TERM; /bin/sleep infinity & wait',
      },
      { Id: name, Size: '2Gi', Plugin: 'cinder-prod1', 'Mount path': '/data' },
      {},
      repository,
    ]);
    const files = await arrived(page);
    expect(files['apps/new/catalog-info.yaml']).toContain('kind: Component');
    await nomadCli(['volume', 'create', '-'], {
      input: files[`apps/new/volumes/${name}.volume.hcl`],
    });
    await nomadCli(['job', 'run', '-detach', '-'], {
      input: files[`apps/new/${name}.nomad.hcl`],
    });

    await portal.openResource('nomad-service', name);
    const card = portal.card('Server');
    await expect(card).toContainText('Running');
    await expect(card).toContainText('git.example.com/demo/shop');
    await expect(card.getByRole('link', { name: /Change|Stop/ })).toHaveCount(
      0,
    );
  });
});
