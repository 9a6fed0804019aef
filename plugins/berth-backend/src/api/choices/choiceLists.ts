import { Choice, ChoiceQuery } from '@berth/backstage-plugin-berth-common';
import { selectResources } from '../selectResources';
import { Chooser } from './Chooser';
import { nodePoolChoices } from './nodePoolChoices';

type ChoiceList = (query: ChoiceQuery, chooser: Chooser) => Choice[];

const distinct = (values: string[]) =>
  [...new Set(values)].map(value => ({ value }));

const namespace: ChoiceList = ({ cluster = '' }, chooser) => {
  const { config, inventory } = chooser.options;
  const types = config.nomad.some(({ name }) => name === cluster)
    ? (['nomad-csi-volume', 'nomad-host-volume'] as const)
    : (['tap-workload', 'kubernetes-volume-claim'] as const);
  const open = inventory
    .places(cluster)
    .namespaces.filter(({ name, owner }) =>
      chooser.mayCreateIn({ cluster, namespace: name }, owner, [...types]),
    );
  // Someone may own a volume in a namespace where they can no longer create.
  const withOwn = changeable({ of: 'volume', cluster }, chooser).flatMap(
    volume => volume.namespace ?? [],
  );
  return distinct([...open.map(({ name }) => name), ...withOwn]);
};

const cluster: ChoiceList = ({ kind, mode }, chooser) =>
  chooser.options.inventory
    .statuses()
    .filter(status => status.kind === (kind ?? status.kind))
    .filter(
      ({ name }) =>
        mode === 'render' ||
        [namespace, nodePoolChoices].some(
          list => list({ of: 'cluster', cluster: name }, chooser).length > 0,
        ),
    )
    .map(({ name }) => ({ value: name }));

const region: ChoiceList = (query, { options }) =>
  distinct(
    options.inventory
      .statuses()
      .find(({ name }) => name === query.cluster)
      ?.regions?.map(({ name }) => name) ?? [],
  );

const plugin: ChoiceList = (query, { options }) =>
  distinct(
    selectResources(['nomad-csi-plugin'], {
      ...options,
      filter: { cluster: query.cluster ?? '' },
    })
      .filter(resource => resource.region === (query.region ?? resource.region))
      .map(({ id }) => id),
  );

const storageClass: ChoiceList = (query, chooser) =>
  namespace(query, chooser).length > 0
    ? chooser.options.inventory
        .places(query.cluster ?? '')
        .storageClasses.map(({ name, expandable }) => ({
          value: name,
          expandable,
        }))
    : [];

const volume: ChoiceList = (query, chooser) =>
  changeable(query, chooser)
    .filter(resource => resource.namespace === query.namespace)
    .map(({ id, name, capacityBytes }) => ({
      value: id,
      name: name === id ? undefined : name,
      capacityBytes,
    }));

function changeable(query: ChoiceQuery, chooser: Chooser) {
  return selectResources(
    ['nomad-csi-volume', 'nomad-host-volume', 'kubernetes-volume-claim'],
    {
      ...chooser.options,
      filter: { cluster: query.cluster ?? '', type: query.type },
    },
  ).filter(
    resource =>
      resource.region === (query.region ?? resource.region) &&
      chooser.may('update', resource),
  );
}

export const choiceLists: Record<ChoiceQuery['of'], ChoiceList> = {
  cluster,
  region,
  namespace,
  plugin,
  storageClass,
  nodePool: nodePoolChoices,
  volume,
};
