import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { berthPermissions } from '@berth/backstage-plugin-berth-common';
import { DemoPolicy } from './DemoPolicy';

describe('the demo policy', () => {
  it("lets even the operator only read on someone's own clusters", async () => {
    const userInfo = mockServices.userInfo({
      ownershipEntityRefs: ['group:default/platform'],
    });
    const allowed = async readOnly => {
      const policy = new DemoPolicy({ userInfo, readOnly });
      const decisions = await Promise.all(
        berthPermissions.map(permission =>
          policy.handle(
            { permission },
            { credentials: mockCredentials.user() },
          ),
        ),
      );
      return berthPermissions.filter(
        (_, index) => decisions[index].result !== 'DENY',
      );
    };
    expect(await allowed(true)).toMatchObject([
      { name: 'berth.resource.read' },
    ]);
    expect(await allowed(false)).toEqual(berthPermissions);
  });
});
