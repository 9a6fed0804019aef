import { BlockReader, Setting } from './BlockReader';

const SECONDS: Record<string, number> = {
  ns: 1e-9,
  us: 1e-6,
  µs: 1e-6,
  ms: 1e-3,
  s: 1,
  m: 60,
  h: 3600,
};
const PART = /(\d+(?:\.\d*)?|\.\d+)(ns|us|µs|ms|s|m|h)/gy;

/** Reads a Go duration, such as `1h30m`, in seconds. */
export function readDuration(
  reader: BlockReader,
  key: string,
): Setting<number> {
  const text = reader.text(key);
  if (typeof text !== 'string') return text;
  if (text === '0') return 0;
  const seconds = [...text.matchAll(PART)].reduce(
    (sum, [, amount, unit]) => sum + Number(amount) * SECONDS[unit],
    0,
  );
  if (text.replace(PART, '') !== '' || !Number.isFinite(seconds)) {
    throw reader.error(key, 'must be a duration in h, m or s, such as "10m"');
  }
  return seconds;
}
