import { parseEntityRef } from '@backstage/catalog-model';
import { InputError } from '@backstage/errors';
import {
  berthResourceCreatePermission,
  ProjectCreateInput,
  projectCreateOperation,
} from '@berth/backstage-plugin-berth-common';
import {
  Check,
  componentFile,
  createOperation,
  Ownership,
  toYaml,
} from '@berth/backstage-plugin-berth-node';
import { ClusterReader } from '../../client/ClusterReader';
import { ClusterWriter } from '../../client/ClusterWriter';
import { nameAvailableCheck } from '../../client/diffManifest';
import { KubernetesTargets } from '../../client/KubernetesTargets';
import { formatSelector } from '../../client/nodeSelectors';
import { KubernetesNodePoolConfig } from '../../config/readNodePools';
import { Namespace } from '../../sync/collections/namespaces';
import { admissionCheck } from './admissionCheck';
import { Project, projectManifests } from './projectManifests';
import { projectWritePlan } from './projectWritePlan';

/** What creating a project takes from the watched model. */
export interface WatchedProjects {
  config: { name: string };
  witnessProject(): Namespace | undefined;
}

export function createProject({
  targets,
  clusters,
  ownership,
}: {
  targets: KubernetesTargets;
  clusters: WatchedProjects[];
  ownership: Ownership;
}) {
  return createOperation({
    definition: projectCreateOperation,

    async authorize({ cluster, name, owner, nodePool }, { caller }) {
      const place = { cluster, namespace: name };
      const requirement = {
        permission: berthResourceCreatePermission,
        subject: { type: 'restricted-project', ...place, owner },
      };
      // An ownership rule reserves the names that it matches for its owner and writers.
      const rule = ownership.ruleFor(place);
      const anyOf = rule ? [rule.owner ?? [], rule.writers].flat() : [];
      await caller.require({
        ...requirement,
        membership: anyOf.length
          ? { anyOf, purpose: `create a project named ${name}` }
          : undefined,
      });

      const target = targets.get(cluster);
      const { nodePools } = target.config;
      const pool = nodePools.find(each => each.name === nodePool);
      if (!pool) {
        const open = nodePools
          .filter(({ groups }) => caller.belongsTo(groups))
          .map(each => each.name);
        throw new InputError(
          `nodePool: ${cluster} has no pool named ${nodePool}. Open to you: ${open.join(', ') || 'none'}.`,
        );
      }
      await caller.require({
        ...requirement,
        membership: {
          anyOf: pool.groups,
          purpose: `use the node pool ${pool.name}`,
        },
      });
      return { target, pool };
    },

    async plan(input, { target, pool }, { caller }) {
      const { config, reader } = target;
      const writer =
        input.mode === 'apply' ? target.writerFor(input.name) : undefined;
      const { ref } = caller;
      const project = {
        input,
        pool,
        flavour: await reader.flavour(),
        groupMapping: config.groupMapping,
        trialPodConfig: config.trialPod,
        requester: ref.startsWith('user:') ? parseEntityRef(ref).name : ref,
      };
      const manifests =
        (writer && (await findEarlierProject(project, writer))) ??
        projectManifests(project);
      const checks = [
        nameAvailableCheck(
          'name',
          manifests.namespace,
          writer ?? reader,
          input.mode,
        ),
        poolCheck(pool, reader),
      ];

      if (writer) {
        const witness = clusters
          .find(each => each.config.name === config.name)
          ?.witnessProject();
        // OpenShift always has the plugins.
        const admission =
          project.flavour === 'kubernetes' &&
          (await admissionCheck({ target, name: input.name, witness }));
        return projectWritePlan({
          project: { ...project, manifests },
          writer,
          checks: admission ? [...checks, admission] : checks,
        });
      }
      const { namespace, policies, admins } = manifests;
      return {
        checks,
        render: () => [
          {
            path: `projects/${input.name}.yaml`,
            content: [namespace, ...policies, admins].map(toYaml).join('---\n'),
          },
          ...(input.component ? [componentOf(input, ownership)] : []),
        ],
      };
    },
  });
}

/** Earlier releases gave a quota no container defaults. Repeating such a request must still change nothing. */
async function findEarlierProject(project: Project, writer: ClusterWriter) {
  const { input } = project;
  if (!input.quota?.cpu && !input.quota?.memory) {
    return undefined;
  }
  const manifests = projectManifests({
    ...project,
    input: { ...input, containerDefaults: false },
  });
  const { state } = await writer.inspect(manifests.namespace);
  return state === 'same' ? manifests : undefined;
}

function componentOf(
  { cluster, name, owner }: ProjectCreateInput,
  ownership: Ownership,
) {
  return componentFile({
    name,
    owner,
    system: ownership.resolve({ cluster, namespace: name }).system,
    annotations: {
      'backstage.io/kubernetes-id': name,
      'backstage.io/kubernetes-namespace': name,
    },
  });
}

function poolCheck(
  pool: KubernetesNodePoolConfig,
  reader: ClusterReader,
): Check {
  return {
    name: 'node-pool',
    optional: true,
    async run() {
      const count = await reader.countNodes(pool.selector);
      // A pool may scale to zero, and grow for the project's first pod.
      return {
        message:
          count > 0
            ? `Nodes in the pool ${pool.name}: ${count}.`
            : `No node has the labels ${formatSelector(pool.selector)} just now. The project's pods will wait until the pool ${pool.name} has one.`,
      };
    },
  };
}
