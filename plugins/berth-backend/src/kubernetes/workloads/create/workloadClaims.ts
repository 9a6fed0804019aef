import { WorkloadCreateInput } from '@berth/backstage-plugin-berth-common';

export type WorkloadClaim = WorkloadCreateInput['volumes'][number] & {
  claimName: string;
  accessMode: string;
};

/** Whether the params `pvSize` and `volumes` can express the input. Unlike `berthStorage`, they work without Berth's template. */
export function needsOnlyPvSize({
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
  return namedClaims(input.name, input.volumes).map(claim =>
    needsOnlyPvSize(input)
      ? { ...claim, claimName: `${input.name}-volumes` }
      : claim,
  );
}

/** Volumes whose claims are named after them. */
export function namedClaims(
  workload: string,
  volumes: WorkloadCreateInput['volumes'],
): WorkloadClaim[] {
  return volumes.map(volume => ({
    ...volume,
    accessMode: volume.accessMode ?? 'ReadWriteOnce',
    claimName: `${workload}-${volume.name}`,
  }));
}
