import { formatSize } from '@berth/backstage-plugin-berth-common';
import { Claim } from '../../kubernetes/collections/claims';

/** The subject of a sentence: "Expanding data from 1 GiB to 2 GiB". */
export function describeGrowth({
  name,
  capacityBytes = 0,
  requestedBytes = 0,
}: Claim): string {
  return `Expanding ${name} from ${formatSize(capacityBytes)} to ${formatSize(requestedBytes)}`;
}
