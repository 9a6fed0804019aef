import * as common from '@berth/backstage-plugin-berth-common';
import { berthConditions } from '@berth/backstage-plugin-berth-backend';
import { fieldsOf } from '../code/fieldsOf';
import { readDocComments } from '../code/readDocComments';
import { Registrations } from '../code/readRegistrations';
import { Schema } from '../code/Schema';
import { fieldTable } from './fieldTable';
import { blocks, code, prose, table } from './markdown';

export function permissionsPage({
  permissions = [],
  rules,
}: Registrations): string {
  const commentOn = readDocComments('plugins/berth-common/src/permissions.ts');
  const exportOf = (name: string) =>
    Object.entries(common).find(
      ([, value]) =>
        typeof value === 'object' && 'name' in value && value.name === name,
    )?.[0] ?? name;
  const conditionOf = (rule: string) =>
    Object.entries(berthConditions).find(
      ([, condition]) => condition({} as never).rule === rule,
    )?.[0];

  return blocks(
    '# Permission reference',
    '[Who may do what](../permissions.md) has the ownership rules that hold whatever the policy says, and an example policy.',
    '## Permissions',
    'The exports are in `@berth/backstage-plugin-berth-common`.',
    table(
      permissions.map(permission => ({
        Permission: code(permission.name),
        Export: code(exportOf(permission.name)),
        Action: permission.attributes.action ?? 'none',
        'Resource type':
          'resourceType' in permission ? code(permission.resourceType) : '',
        Covers: commentOn(exportOf(permission.name)),
      })),
    ),
    '## Rules',
    '`berthConditions` is in `@berth/backstage-plugin-berth-backend`.',
    ...rules.flatMap(rule => [
      `### ${code(rule.name)}`,
      `${prose(rule.description)}. In a policy: ${code(`berthConditions.${conditionOf(rule.name)}`)}.`,
      fieldTable('Parameter', fieldsOf(rule.paramsSchema as Schema)),
    ]),
  );
}
