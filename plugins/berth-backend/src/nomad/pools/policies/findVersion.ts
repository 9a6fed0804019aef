import { parseVersion } from '../../config/parseVersion';
import { VERSION_META } from '../releases';

// An image of another name has version numbers of its own.
const IMAGE = /(?:^|\/)nomad-autoscaler(?:-enterprise)?:(v?[\d.]+)/;
const ARCHIVE = /\/nomad-autoscaler_([\d.]+)/;

/** The release of the autoscaler that a job runs, if the job tells. */
export function findVersion(job: {
  meta?: Record<string, string> | null;
  images: string[];
  artifacts: string[];
}): string | undefined {
  const found = new Set(
    [
      ...job.images.map(image => IMAGE.exec(image)),
      ...job.artifacts.map(source => ARCHIVE.exec(source)),
    ].flatMap(match => parseVersion(match?.[1]) ?? []),
  );
  // What the job downloads comes first, since an upgrade may leave the meta behind.
  return found.size === 1
    ? [...found][0]
    : parseVersion(job.meta?.[VERSION_META]);
}
