import { mockServices } from '@backstage/backend-test-utils';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { ownerChecks } from './ownerChecks';

const services = {
  auth: mockServices.auth(),
  catalog: catalogServiceMock.mock({
    getEntityByRef: () => Promise.reject(new Error('down')),
  }),
};

it("needs no catalog for the caller's own group, or without an owner", () => {
  const own = ['group:default/team-a'];
  expect(ownerChecks({ owner: 'Team-A' }, own, services)).toEqual([]);
  expect(ownerChecks({}, own, services)).toEqual([]);
});

it('is unavailable when the catalog is, rather than calling the owner unknown', async () => {
  const [check] = ownerChecks({ owner: 'team-b' }, [], services);
  await expect(check.run()).rejects.toMatchObject({
    name: 'ServiceUnavailableError',
  });
});
