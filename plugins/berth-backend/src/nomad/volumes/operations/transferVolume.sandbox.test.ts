import { eventually } from '../../../__testUtils__/eventually';
import { ownersOnlyPolicy } from '../../../__testUtils__/ownersOnlyPolicy';
import { refused, startPortal, unique } from '../../__testUtils__/nomadPortal';
import { nomadFixtures } from '../../__testUtils__/sandboxNomad';

jest.setTimeout(120_000);

const fixtures = nomadFixtures();
let portal;
let id;
const transfer = (owner, options) =>
  portal.run('volume:transfer', { id, owner }, { as: 'operator', ...options });
beforeEach(async () => {
  portal = await startPortal(fixtures, { features: [ownersOnlyPolicy()] });
  id = unique('given');
});

describe('giving a volume another owner', () => {
  it.each([
    ['Berth made', () => portal.create({ id })],
    ['Berth did not make', () => fixtures.createVolume(id)],
  ])('moves the rights to one that %s', async (_, create) => {
    await create();
    const { checks } = await transfer('team-b', { dryRun: true });
    expect(checks.map(({ message }) => message)).toContain(
      'Owner: from group:default/team-a to group:default/team-b.',
    );
    expect(await transfer('team-b')).toMatchObject({ changed: true });
    await eventually(
      async () =>
        expect(
          (await portal.as('visitor').listVolumes({ search: id })).items,
        ).toMatchObject([{ owner: 'group:default/team-b' }]),
      15_000,
    );
    expect(await transfer('team-b')).toMatchObject({ changed: false });
    await expect(
      portal.run('volume:snapshot', { id, name: 'first' }),
    ).rejects.toMatchObject(refused(403, 'Only the owner'));
    expect(
      await portal.run(
        'volume:snapshot',
        { id, name: 'first' },
        { as: 'visitor' },
      ),
    ).toMatchObject({ changed: true });
  });

  it('is only for admins, and only to an owner in the catalog', async () => {
    await expect(transfer('team-b')).rejects.toMatchObject(
      refused(404, 'has no volume'),
    );
    await portal.create({ id });
    for (const as of ['developer', 'visitor']) {
      await expect(transfer('team-b', { as })).rejects.toMatchObject(
        refused(403, "Only Berth's admins"),
      );
    }
    await expect(transfer('taem-b')).rejects.toMatchObject(
      refused(400, 'taem-b'),
    );
    expect(await transfer('team-a')).toMatchObject({ changed: false });
  });
});
