import { TestDatabases } from '@backstage/backend-test-utils';
import { openDatabase } from '../store/openDatabase';
import { VolumeRecords } from '../store/VolumeRecords';
import { RecordedOwners } from './RecordedOwners';

jest.setTimeout(60_000);

const databases = TestDatabases.create({ disableDocker: true });
const address = {
  cluster: 'prod',
  region: 'west',
  namespace: 'shared',
  type: 'csi',
  id: 'data',
};
const owner = 'group:default/team-a';

describe.each(databases.eachSupportedId())('RecordedOwners on %s', id => {
  async function begin(attemptedAt) {
    const knex = await databases.init(id);
    const records = new VolumeRecords(
      await openDatabase({ getClient: async () => knex }),
    );
    const owners = new RecordedOwners(records);
    await owners.refresh();
    const record = await records.insert({
      state: 'pending',
      owner,
      address,
      created: true,
      attemptedAt,
    });
    expect(await owners.refresh()).toBe(true);
    return { records, owners, record };
  }

  it('knows the owner while the volume is being made, and then only for its disk', async () => {
    const { records, owners, record } = await begin(Date.now());
    expect(owners.find(address, 'any')).toMatchObject({ owner });

    await records.update({ ...record, state: 'active', disk: 'made' });
    expect(await owners.refresh()).toBe(true);
    expect(owners.find(address, 'made')).toMatchObject({ owner });
    expect(owners.find(address, 'any')).toBeUndefined();
    expect(await owners.refresh()).toBe(false);
  });

  it('lets an abandoned create speak for nothing', async () => {
    const { owners } = await begin(Date.now() - 3_600_000);
    expect(owners.find(address, 'any')).toBeUndefined();
  });
});
