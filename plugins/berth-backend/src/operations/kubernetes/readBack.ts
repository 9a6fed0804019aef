import { ConflictError } from '@backstage/errors';
import { OperationCheck } from '@berth/backstage-plugin-berth-common';
import { ClusterWriter } from '../../kubernetes/write/ClusterWriter';
import { describeManifest, Manifest } from '../../kubernetes/write/Manifest';

/** Confirms that the cluster holds what was sent: a webhook may change it, a controller remove it. */
export async function readBack(
  writer: ClusterWriter,
  manifests: Manifest[],
): Promise<OperationCheck> {
  for (const manifest of manifests) {
    const standing = await writer.inspect(manifest);
    if (standing.state !== 'same') {
      const reason =
        standing.state === 'conflict'
          ? standing.reason
          : `${describeManifest(manifest)} is gone.`;
      throw new ConflictError(
        `The cluster accepted the write, but did not keep it as sent. ${reason}`,
      );
    }
  }
  return {
    name: 'read-back',
    status: 'passed',
    message: `The cluster holds ${manifests.map(describeManifest).join(', ')}.`,
  };
}
