import { TapWorkload } from '@berth/backstage-plugin-berth-common';
import { judge } from '../../findings/Rule';
import { explainFailure } from '../../findings/workloads/explainFailure';
import { workloadFailing } from '../../findings/workloads/workloadFailing';
import { InventoryRecord } from '../../inventory/InventorySource';
import { ClusterModel } from './ClusterModel';

export function describeWorkloads(model: ClusterModel): InventoryRecord[] {
  const { workloads, claims } = model.reads;
  const claimsByName = new Map(
    claims.items().map(claim => [`${claim.namespace}/${claim.name}`, claim]),
  );
  return workloads.items().map(workload => {
    const { namespace, labels } = workload;
    const volumes = workload.volumes.map(volume => {
      const claim = claimsByName.get(`${namespace}/${volume.claimName}`);
      return {
        ...volume,
        entityRef:
          claim &&
          model.resource('kubernetes-volume-claim', claim, claims.health)
            .entityRef,
        phase: claim?.phase,
        requestedBytes: claim?.requestedBytes ?? volume.requestedBytes,
        capacityBytes: claim?.capacityBytes,
      };
    });
    const resource: TapWorkload = {
      ...model.resource('tap-workload', workload, workloads.health),
      image: workload.image,
      git: workload.git,
      supplyChain: workload.supplyChain,
      state: workload.outcome.state,
      steps: workload.steps.map(({ name, state, message, object }) => ({
        name,
        state,
        message,
        object,
      })),
      failure: explainFailure(workload),
      volumes,
    };
    return {
      resource: {
        ...resource,
        findings: workload.deleting ? [] : judge([workloadFailing], resource),
      },
      dependsOn: [
        ...new Set(volumes.flatMap(({ entityRef }) => entityRef ?? [])),
      ],
      consumers: [{ namespace, labels }],
    };
  });
}
