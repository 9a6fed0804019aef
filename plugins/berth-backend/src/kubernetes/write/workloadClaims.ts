import { WorkloadCreateInput } from '@berth/backstage-plugin-berth-common';

export type WorkloadClaim = WorkloadCreateInput['volumes'][number] & {
  claimName: string;
  accessMode: string;
};

/** Whether `pvSize` and `volumes`, the params of the usual recipe, can say all that the input asks. */
export function fitsUsualRecipe({
  volumes,
  fsGroup,
}: WorkloadCreateInput): boolean {
  const [{ storageClass, accessMode = 'ReadWriteOnce' }] = volumes;
  return (
    volumes.length === 1 &&
    storageClass === undefined &&
    accessMode === 'ReadWriteOnce' &&
    fsGroup === undefined
  );
}

/** A workload's volumes with their claims' names, which are the same however it is delivered. */
export function workloadClaims(input: WorkloadCreateInput): WorkloadClaim[] {
  return input.volumes.map(volume => ({
    ...volume,
    accessMode: volume.accessMode ?? 'ReadWriteOnce',
    claimName: `${input.name}-${fitsUsualRecipe(input) ? 'volumes' : volume.name}`,
  }));
}
