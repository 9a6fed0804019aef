import { setTimeout } from 'node:timers/promises';
import { InputError } from '@backstage/errors';
import {
  NomadJobCreateInput,
  nomadJobCreateOperation,
  OperationCheck,
} from '@berth/backstage-plugin-berth-common';
import { listInWords } from '../../findings/listInWords';
import { explainPlacementFailure } from '../../findings/nomad/explainPlacementFailure';
import { PlacementFailure } from '../../nomad/collections/blockedEvaluations';
import { findServiceJobProblems } from '../../nomad/render/findServiceJobProblems';
import { renderServiceJob } from '../../nomad/render/renderServiceJob';
import { RegionReader } from '../../nomad/write/RegionReader';
import { componentFile } from '../componentFile';
import { Operation } from '../Operation';
import { runChecks } from '../runChecks';
import { authorizeCreate } from './authorizeCreate';
import { resolveMount } from './resolveMount';
import { serviceJobSpec } from './serviceJobSpec';
import { verdict } from './volumeChecks';
import { volumeLock } from './volumeLock';

export const createJob: Operation<NomadJobCreateInput> = {
  definition: nomadJobCreateOperation,
  // So that a volume is not deleted between the plan and the job's registration.
  locks: input =>
    input.volumes.map(({ source }) => volumeLock({ ...input, id: source })),
  async plan(input, context) {
    const { name, namespace, owner } = input;
    const target = await context.nomad.open(input);
    await authorizeCreate({ type: 'nomad-job', owner }, target, context);
    const nodes = await target.reader.nodes();
    const mounts = await Promise.all(
      input.volumes.map(volume => resolveMount(volume, nodes, target, context)),
    );

    const reaching = nodes.filter(node =>
      mounts.every(({ nodeIds }) => nodeIds.includes(node.id)),
    );
    const pools = [...new Set(reaching.map(node => node.nodePool))].sort();
    const nodePool =
      input.nodePool ?? (pools.includes('default') ? 'default' : pools[0]);
    const datacenters = [
      ...new Set(
        reaching
          .filter(node => node.nodePool === nodePool)
          .map(node => node.datacenter),
      ),
    ].sort();
    const spec = serviceJobSpec(input, {
      region: target.place.region,
      datacenters,
      nodePool,
      volumes: mounts.map(({ volume }) => volume),
    });
    const problems = findServiceJobProblems(spec);
    if (problems.length > 0) {
      throw new InputError(
        `The input is not valid:\n${problems.map(({ field, message }) => `- ${field}: ${message}`).join('\n')}`,
      );
    }
    const volumeChecks = mounts.map(({ check }) => check);
    // Where a volume is missing, that it cannot be reached would only mislead.
    await runChecks(volumeChecks);
    const checks = [
      ...volumeChecks,
      verdict(
        'reach',
        `It can reach its volumes in ${listInWords(datacenters)}.`,
        reaching.length === 0 && {
          failure: 'invalid',
          message:
            "No node can reach all of these volumes. Each volume's page says where it can run.",
        },
        datacenters.length === 0 && {
          failure: 'invalid',
          message: `No node of the pool ${nodePool} can reach the volumes. Use ${listInWords(pools)}.`,
        },
      ),
    ];
    if (input.mode === 'render') {
      const annotations = {
        'nomad.io/job-id': name,
        'nomad.io/namespace': namespace,
      };
      const system = context.config.ownership.ruleFor(input)?.system;
      return {
        checks,
        render: () => [
          { path: `${name}.nomad.hcl`, content: renderServiceJob(spec) },
          componentFile({ name, owner, system, annotations }),
        ],
      };
    }

    const writer = target.writer();
    // Nomad cannot plan a job that fails these.
    await runChecks(checks);
    const { existing, failures, register } = await writer.planJob(
      renderServiceJob(spec),
    );
    let evaluationId: string | undefined;
    return {
      entityRef: mounts[0].entityRef,
      checks: [
        ...checks,
        verdict(
          'plan',
          existing
            ? `The job ${name} is already just so.`
            : 'Nomad can place it.',
          existing === 'different' && {
            failure: 'conflict',
            message: `Another job ${name} exists in this namespace. Choose another name.`,
          },
          !existing &&
            failures.length > 0 && {
              failure: 'conflict',
              message: explain(failures),
            },
        ),
      ],
      rehearse: async () => [],
      async apply() {
        evaluationId = existing ? undefined : await register();
        return { changed: !existing };
      },
      readBack: () => readPlacement(evaluationId, failures, target.reader),
    };
  },
};

function explain([failure]: PlacementFailure[]): string {
  const { cause, remedy } = explainPlacementFailure(failure);
  return `The job cannot be placed, because ${cause}. ${remedy}`;
}

// Nomad accepts a job that it cannot place, and the cluster may have changed since the plan.
async function readPlacement(
  evaluationId: string | undefined,
  planned: PlacementFailure[],
  reader: RegionReader,
): Promise<OperationCheck> {
  const name = 'read-back';
  for (let attempt = 0; attempt < 40; attempt++) {
    const failures = evaluationId
      ? await reader.failuresOf(evaluationId)
      : planned;
    if (failures) {
      return failures.length > 0
        ? { name, status: 'failed', message: explain(failures) }
        : { name, status: 'passed', message: 'Nomad has placed the job.' };
    }
    await setTimeout(250);
  }
  return {
    name,
    status: 'not-checked',
    message: 'The job is registered, and the scheduler has not got to it yet.',
  };
}
