import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { berthPermissions } from '@berth/backstage-plugin-berth-common';
import { Access } from './Access';

/** Berth's permissions that a role with these lines has, matched as the RBAC plugin does: by name if a line has it, or else by resource type. */
async function grantedBy(...lines: string[]) {
  const decide = async ([{ permission }]) => {
    const { name, resourceType, attributes } = permission;
    const about = target => `${target}, ${attributes.action ?? 'use'}, `;
    const isNamed = lines.some(line => line.startsWith(about(name)));
    const line = `${about(isNamed ? name : resourceType)}allow`;
    return [{ result: lines.includes(line) ? 'ALLOW' : 'DENY' }];
  };
  return grantedWith({ authorize: decide, authorizeConditional: decide });
}

async function grantedWith(permissions) {
  const caller = await new Access({
    auth: mockServices.auth(),
    userInfo: mockServices.userInfo(),
    permissions,
    config: { ownership: { admins: [] } },
  }).writePermissions(mockCredentials.user());
  await caller.load(...berthPermissions);
  const subject = { owner: caller.ref };
  return berthPermissions
    .filter(permission => caller.allows({ permission, subject }))
    .map(({ name }) => name.split('.').pop());
}

it.each([
  [[], ['delete']],
  [['berth.volume.destroy, delete, deny'], ['delete']],
  [['berth.volume.destroy, use, allow'], ['delete', 'destroy']],
  [['berth.volume.destroy, delete, allow'], ['delete', 'destroy']],
  [['berth-resource, use, allow'], ['delete', 'destroy']],
])(
  'a grant of delete on the type, with %j, gives %j',
  async (more, granted) => {
    expect(await grantedBy('berth-resource, delete, allow', ...more)).toEqual(
      granted,
    );
  },
);

it('withholds destroy where a policy answers every delete with a condition', async () => {
  const granted = await grantedWith({
    authorizeConditional: async ([{ permission }]) => [
      { result: permission.attributes.action === 'delete' ? 'ALLOW' : 'DENY' },
    ],
    authorize: () => Promise.reject(new Error('Conditional decision returned')),
  });
  expect(granted).toEqual(['delete']);
});

it('gives each permission its own action, since an RBAC condition covers only the first that has one', () => {
  const actions = berthPermissions.map(({ attributes }) => attributes.action);
  expect(new Set(actions).size).toBe(actions.length);
});
