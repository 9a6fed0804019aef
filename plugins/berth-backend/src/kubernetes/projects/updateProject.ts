import { NotAllowedError, NotFoundError } from '@backstage/errors';
import {
  berthResourceUpdatePermission,
  projectUpdateOperation,
} from '@berth/backstage-plugin-berth-common';
import {
  ChangeableValues,
  changeChecks,
  createOperation,
  listChanges,
  Ownership,
} from '@berth/backstage-plugin-berth-node';
import { authorizeChange, requireOwnObject } from '../change/authorizeChange';
import { KubernetesTargets } from '../client/KubernetesTargets';
import { Manifest, Stored } from '../client/Manifest';
import { amountsOf, exactSize } from '../client/amountsOf';
import { parseQuantity } from '../client/parseQuantity';
import { POOL_KEY } from '../client/wellKnownNames';
import {
  Amounts,
  ContainerDefaults,
  projectLimits,
} from './create/projectLimits';
import {
  adminsManifest,
  defaultsManifest,
  quotaManifest,
} from './create/projectManifests';
import { projectIdentity } from './NodeSetFacts';

export function updateProject(services: {
  targets: KubernetesTargets;
  ownership: Ownership;
}) {
  return createOperation({
    definition: projectUpdateOperation,

    async authorize({ cluster, name }, { caller }) {
      const type = 'restricted-project';
      const target = services.targets.get(cluster);
      const namespace = await target.reader.client.find<Stored>({
        apiVersion: 'v1',
        plural: 'namespaces',
        name,
      });
      await authorizeChange(
        { type, namespace: name, noun: `the project ${name}` },
        berthResourceUpdatePermission,
        { ...services, target, caller },
      );
      if (!namespace) {
        throw new NotFoundError(`name: ${cluster} has no project ${name}.`);
      }
      const owner = requireOwnObject(namespace);
      // More quota is more of the pool, which is for those who could make a project on it today.
      const pool = namespace.metadata.labels?.[POOL_KEY];
      const { groups = [] } =
        target.config.nodePools.find(each => each.name === pool) ?? {};
      if (!caller.belongsTo(groups)) {
        throw new NotAllowedError(
          `Only those to whom the node pool ${pool} is open may change a project on it.`,
        );
      }
      return { target, owner };
    },

    async plan(input, { target, owner }) {
      const { cluster, name } = input;
      const project = { name, owner };
      const editor = target.editorFor(name);
      const writer = target.writerFor(name);
      const [quota, range, binding] = await Promise.all([
        editor.find<{ spec: { hard?: Amounts } }>(quotaManifest(project, {})),
        editor.find<{ spec: { limits: ContainerDefaults[] } }>(
          defaultsManifest(project, {}),
        ),
        editor.find(adminsManifest(project, target.config.groupMapping)),
      ]);
      const [present, ...otherLimits] = range?.spec.limits ?? [];
      const { hard, defaults } = projectLimits(input, {
        hard: quota?.spec.hard,
        defaults: present,
      });
      const newRange =
        defaults && defaultsManifest(project, defaults, otherLimits);
      const newBinding =
        input.admins?.length &&
        adminsManifest(
          { ...project, admins: input.admins },
          target.config.groupMapping,
        );

      // Defaults come before a quota that needs them.
      const pairs: Array<[Stored | undefined, Manifest | undefined | 0]> = [
        [range, newRange],
        [quota, hard && quotaManifest(project, hard)],
        [binding, newBinding],
      ];
      const edits = pairs.flatMap(([stored, wanted]) => {
        const changes = wanted
          ? listChanges(valuesOf(stored), valuesOf(wanted))
          : [];
        return wanted && changes.length > 0 ? { stored, wanted, changes } : [];
      });
      pairs.forEach(([stored]) => stored && requireOwnObject(stored));
      const changes = edits.flatMap(edit => edit.changes);

      async function write(dryRun: boolean) {
        for (const { stored, wanted } of edits) {
          const { spec, subjects } = wanted;
          await (stored
            ? editor.replace(
                stored,
                {
                  ...stored,
                  subjects,
                  spec: spec && { ...Object(stored.spec), ...spec },
                },
                { dryRun },
              )
            : writer.ensure(wanted, { dryRun }));
        }
      }
      return {
        resource: projectIdentity(cluster, name),
        checks: changeChecks(changes, name),
        async dryRun() {
          await write(true);
          const message = 'The cluster would accept this.';
          return [{ name: 'server-dry-run', status: 'passed', message }];
        },
        async apply() {
          await write(true);
          await write(false);
          return { changed: edits.length > 0 };
        },
        async readBack() {
          const lost = [];
          for (const { wanted } of edits) {
            const stored = await editor.find(wanted);
            lost.push(...listChanges(valuesOf(stored), valuesOf(wanted)));
          }
          const message =
            changes.length > 0
              ? `${changes.join(' ')} Pods that run already are not affected.`
              : `${name} already matches this input.`;
          return lost.length > 0
            ? {
                name: 'read-back',
                status: 'failed',
                message: `The cluster accepted the change, but did not keep this of it: ${lost.join(' ')}`,
              }
            : { name: 'read-back', status: 'passed', message };
        },
      };
    },
  });
}

/** Of a quota, a limit range or a role binding. */
function valuesOf(object: Manifest | undefined): ChangeableValues {
  const { hard = {}, limits: [defaults] = [] } = Object(object?.spec);
  const subjects = (object?.subjects ?? []) as Array<{
    kind: string;
    name: string;
  }>;
  const limit = defaults?.default;
  return {
    ...amountsOf(
      { cpu: hard['requests.cpu'], memory: hard['requests.memory'] },
      'quota',
    ),
    'Storage quota': exactSize(hard['requests.storage']),
    'Most pods': parseQuantity(hard.pods)?.toString(),
    // The API server takes a default limit for the default request, where there is none.
    ...amountsOf(
      { ...limit, ...defaults?.defaultRequest },
      'request by default',
    ),
    ...amountsOf(limit, 'limit by default'),
    Admins: subjects
      .map(({ kind, name }) => `${kind.toLowerCase()} ${name}`)
      .sort()
      .join(', '),
  };
}
