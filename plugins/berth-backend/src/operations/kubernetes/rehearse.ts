import { OperationCheck } from '@berth/backstage-plugin-berth-common';
import { ClusterWriter } from '../../kubernetes/write/ClusterWriter';
import { describeManifest, Manifest } from '../../kubernetes/write/Manifest';

/** Sends an object through the API server's own dry run. */
export async function rehearse(
  writer: ClusterWriter,
  manifest: Manifest,
): Promise<OperationCheck> {
  const isNew = await writer.ensure(manifest, { dryRun: true });
  return {
    name: 'server-dry-run',
    status: 'passed',
    message: isNew
      ? `The cluster would accept ${describeManifest(manifest)}.`
      : `${describeManifest(manifest)} would be left as it is.`,
  };
}
