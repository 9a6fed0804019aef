import { KubernetesVolumeClaim } from '@berth/backstage-plugin-berth-common';
import { claimRules } from '../../findings/kubernetes/claimRules';
import { judge } from '../../findings/Rule';
import { InventoryRecord } from '../../inventory/InventorySource';
import { LABEL_WORKLOAD_NAME } from '../write/workloadManifest';
import { ClaimIndex } from './ClaimIndex';
import { ClusterModel } from './ClusterModel';

export function describeClaims(model: ClusterModel): InventoryRecord[] {
  const { claims, workloads } = model.reads;
  const workloadOwners = new Map(
    workloads
      .items()
      .map(({ namespace, name, recordedOwner }) => [
        `${namespace}/${name}`,
        recordedOwner,
      ]),
  );
  const index = new ClaimIndex(model);
  return claims.items().map(claim => {
    const facts = index.factsOf(claim);
    const { storageClass, usage } = facts;
    // The usual recipe does not pass a Workload's owner on to its claim.
    const recordedOwner =
      claim.recordedOwner ??
      workloadOwners.get(
        `${claim.namespace}/${claim.labels[LABEL_WORKLOAD_NAME]}`,
      );
    const base = model.resource(
      'kubernetes-volume-claim',
      { ...claim, recordedOwner },
      claims.health,
    );
    const resource: KubernetesVolumeClaim = {
      ...base,
      uiUrl: model.links.claim(claim.namespace, claim.name),
      phase: claim.phase,
      capacityBytes: claim.capacityBytes,
      requestedBytes: claim.requestedBytes,
      usage: usage && {
        usedBytes: usage.usedBytes,
        totalBytes: usage.totalBytes,
      },
      accessModes: claim.accessModes,
      storageClass: claim.storageClass,
      expandable:
        storageClass === 'none' ? undefined : storageClass?.expandable,
      driver: facts.driver,
      volumeName: claim.volumeName,
      pods: facts.pods?.map(({ namespace, name, phase, nodeName }) => ({
        name,
        phase,
        nodeName,
        uiUrl: model.links.pod(namespace, name),
      })),
      // Nothing is worth mending on a claim that is on its way out.
      findings: claim.deleting
        ? []
        : judge(claimRules, { ...facts, cluster: base.cluster }),
    };
    return { resource, dependsOn: [], consumers: index.consumersOf(claim) };
  });
}
