import { ApiClient } from '../../ApiClient';

interface VolumeAttachment {
  spec: { nodeName: string; source: { persistentVolumeName?: string } };
  status: { attached: boolean };
}

/** The nodes that a volume is attached to. */
export async function attachmentsOf(
  api: ApiClient,
  volumeName?: string,
): Promise<string[]> {
  const { items } = await api.request<{ items: VolumeAttachment[] }>(
    'GET',
    '/apis/storage.k8s.io/v1/volumeattachments',
  );
  return items
    .filter(
      ({ spec, status }) =>
        status.attached && spec.source.persistentVolumeName === volumeName,
    )
    .map(({ spec }) => spec.nodeName);
}
