import { InputError } from '@backstage/errors';

const PREFIXES = ['k', 'M', 'G', 'T', 'P', 'E'];
const MINIMUM_BYTES = 10 ** 6;
const MAXIMUM_BYTES = 2 ** 50;
const MAXIMUM_LENGTH = 32;

/**
 * A size that someone typed.
 *
 * @public
 */
export interface Size {
  bytes: number;
  /** The same size as Kubernetes spells it, such as `5Gi` or `5G`. */
  quantity: string;
}

/**
 * Reads a size as people type it: `5Gi`, `5 GB`, `1,5 GiB`. Throws an
 * `InputError` where Nomad or Kubernetes would read something else than was meant.
 *
 * @public
 */
export function parseSize(text: string): Size {
  if (text.length > MAXIMUM_LENGTH) {
    throw new InputError('That is too long for a size. Write it like 5Gi.');
  }
  const typed = text.normalize('NFKC').trim();
  const refuse = (why: string) => new InputError(`"${typed}" ${why}`);

  const match = /^(-?)(\d*)(?:([.,])(\d+))?\s*(?:([kmgtpe])(i?)(b?))?$/i.exec(
    typed,
  );
  if (!match || !(match[2] || match[4])) {
    throw refuse('is not a size. Write a number and a unit, like 5Gi.');
  }
  const [, sign, whole, separator, fraction = '', prefix, binary, byte] = match;
  const number = `${Number(whole)}${fraction && `.${fraction}`}`;

  if (separator === ',' && fraction.length === 3) {
    throw refuse(
      `has an ambiguous comma. Write ${whole}${fraction} or ${number}.`,
    );
  }
  if (!prefix) {
    throw refuse(`has no unit. Write it like ${number}Gi.`);
  }
  if (prefix === 'm' && !binary && !byte) {
    throw refuse(
      `means thousandths of a byte to Kubernetes. Write ${number}Mi.`,
    );
  }

  const index = PREFIXES.findIndex(
    candidate => candidate.toLowerCase() === prefix.toLowerCase(),
  );
  const scaled =
    BigInt(whole + fraction) *
    BigInt(binary ? 1024 : 1000) ** BigInt(index + 1);
  const divisor = BigInt(10) ** BigInt(fraction.length);
  const bytes = Number((scaled + divisor - BigInt(1)) / divisor);
  if (sign || bytes < MINIMUM_BYTES || bytes > MAXIMUM_BYTES) {
    throw refuse('is out of range. A size is between 1M and 1Pi.');
  }

  const unit = binary ? `${PREFIXES[index].toUpperCase()}i` : PREFIXES[index];
  // Kubernetes warns about a quantity that is not a whole number of bytes.
  const exact = scaled % divisor === BigInt(0);
  return { bytes, quantity: exact ? `${number}${unit}` : String(bytes) };
}

const UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB', 'EiB'];

/**
 * Writes a number of bytes for people, such as `1.5 GiB`.
 *
 * @public
 */
export function formatSize(bytes: number): string {
  let value = bytes;
  let unit = 0;
  while (Number(value.toFixed(2)) >= 1024 && unit < UNITS.length - 1) {
    value /= 1024;
    unit += 1;
  }
  return `${Number(value.toFixed(2))} ${UNITS[unit]}`;
}

/**
 * Like {@link formatSize}, but a size that was asked for in decimal units has those first: `2 GB (1.86 GiB)`.
 *
 * @public
 */
export function describeSize(bytes: number): string {
  if (bytes % MINIMUM_BYTES !== 0 || bytes % 2 ** 20 === 0) {
    return formatSize(bytes);
  }
  const power = Math.floor(Math.log10(bytes) / 3);
  return `${bytes / 1000 ** power} ${PREFIXES[power - 1]}B (${formatSize(bytes)})`;
}
