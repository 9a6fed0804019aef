import { entityRefOf } from '../../inventory/entityRefOf';
import { ClusterWriter } from '../../kubernetes/write/ClusterWriter';
import { describeManifest, Manifest } from '../../kubernetes/write/Manifest';
import { readBack } from '../kubernetes/readBack';
import { rehearse } from '../kubernetes/rehearse';
import { WritePlan } from '../Operation';
import { workloadChecks } from './checks/workloadChecks';
import { Proposal } from './Proposal';

const isClaim = ({ kind }: Manifest) => kind === 'PersistentVolumeClaim';

export function workloadWritePlan(
  proposal: Proposal & { writer: ClusterWriter },
): WritePlan {
  const { input, manifests, writer, target } = proposal;
  const { cluster, namespace, name } = input;
  const firstClaim = manifests.find(isClaim);

  // A claim that is there was adopted or made earlier, and may have grown since. It is left as it is.
  async function toWrite(): Promise<Manifest[]> {
    const wanted = [];
    for (const manifest of manifests) {
      if (
        !isClaim(manifest) ||
        !(await target.reader.storage.findClaim(
          namespace,
          manifest.metadata.name,
        ))
      ) {
        wanted.push(manifest);
      }
    }
    return wanted;
  }
  const rehearseAll = (some: Manifest[]) =>
    Promise.all(some.map(manifest => rehearse(writer, manifest)));

  let written = manifests;
  return {
    entityRef: entityRefOf({
      cluster,
      namespace,
      type: firstClaim ? 'kubernetes-volume-claim' : 'tap-workload',
      id: firstClaim?.metadata.name ?? name,
    }),
    checks: workloadChecks(proposal),
    rehearse: async () => rehearseAll(await toWrite()),
    async apply() {
      written = await toWrite();
      // Berth cannot delete, so a refusal of the last object must come before the first is made.
      if (written.length > 1) {
        await rehearseAll(written);
      }
      const created = [];
      for (const manifest of written) {
        if (await writer.ensure(manifest)) {
          created.push(manifest);
        }
      }
      return {
        changed: created.length > 0,
        checks: created.map(manifest => ({
          name: 'create',
          status: 'passed',
          message: `Created ${describeManifest(manifest)}.`,
        })),
      };
    },
    readBack: () => readBack(writer, written),
  };
}
