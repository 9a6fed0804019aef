import { parseEntityRef } from '@backstage/catalog-model';
import { Check } from '@berth/backstage-plugin-berth-node';
import { resultOf, WorkloadRequest } from './WorkloadRequest';

/** A server can print what it is given. Berth may not read Secrets, so in a shared namespace only a name can tell whose one is. */
export function envChecks({ input, destinations }: WorkloadRequest): Check[] {
  const { envRefs = [], owner, namespace } = input;
  if (envRefs.length === 0) {
    return [];
  }
  const prefix = `${parseEntityRef(owner).name}.`;
  const foreign = destinations.every(each => each.ownsNamespace)
    ? []
    : envRefs.filter(({ source }) => !source.startsWith(prefix));
  const run = () => ({
    notChecked: true,
    ...resultOf(
      foreign.map(
        ({ kind, source }) =>
          `${namespace} is shared, so the name of a ${kind} must begin with "${prefix}" to be yours, and ${source} does not.`,
      ),
      'invalid',
      'Berth may not read Secrets or ConfigMaps. The server starts once those that it names have their keys.',
    ),
  });
  return [{ name: 'envRefs', run }];
}
