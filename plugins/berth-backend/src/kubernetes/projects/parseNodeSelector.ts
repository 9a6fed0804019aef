import { KubernetesValidatorFunctions as valid } from '@backstage/catalog-model';

/** The labels of `key=value,key=value`. Undefined for anything else, which admission cannot read either. */
export function parseNodeSelector(
  text: string,
): Record<string, string> | undefined {
  const pairs = text
    .split(',')
    .map(pair => pair.split('=').map(part => part.trim()));
  const wellFormed = pairs.every(
    pair =>
      pair.length === 2 &&
      valid.isValidLabelKey(pair[0]) &&
      valid.isValidLabelValue(pair[1]),
  );
  return wellFormed ? Object.fromEntries(pairs) : undefined;
}
