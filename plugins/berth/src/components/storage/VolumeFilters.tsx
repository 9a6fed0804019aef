import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Button, Select } from '@backstage/ui';
import { ClusterStatus } from '@berth/backstage-plugin-berth-common';
import { RiCloseLine } from '@remixicon/react';
import { berthTranslationRef } from '../../translation';
import { volumeTypes } from '../../volumeTypes';
import { formatOwner } from '../formatOwner';
import { SEVERITIES } from '../status/worstFirst';
import { FilterName, UrlFilter } from './useUrlFilter';
import styles from './VolumeFilters.module.css';
import { VolumeSearch } from './VolumeSearch';

/** The id of the choice that removes a filter. */
const ANY = '*';

export function VolumeFilters(props: {
  urlFilter: UrlFilter;
  owners: string[];
  clusters: ClusterStatus[];
}) {
  const { t } = useTranslationRef(berthTranslationRef);
  const { filter, set } = props.urlFilter;
  const types = volumeTypes.filter(type =>
    props.clusters.some(({ kind }) => type.startsWith(`${kind}-`)),
  );
  const clusters = props.clusters.map(({ name }) => name);

  const select = <Value extends string>(
    name: Exclude<FilterName, 'search' | 'finding'>,
    values: Array<Value | undefined>,
    labelOf: (value: Value) => string,
  ) => (
    <Select
      aria-label={t(`filter.${name}.label`)}
      value={filter[name] ?? ANY}
      onChange={value => set(name, value === ANY ? '' : String(value))}
      options={[
        { id: ANY, label: t(`filter.${name}.any`) },
        ...[...new Set(values)].flatMap(id =>
          id && id !== ANY ? [{ id, label: labelOf(id) }] : [],
        ),
      ]}
    />
  );

  return (
    <div className={styles.filters} role="search">
      <VolumeSearch
        value={filter.search ?? ''}
        onChange={text => set('search', text)}
      />
      {select('severity', SEVERITIES, severity => t(`finding.${severity}`))}
      {/* A link may name a type, an owner or a cluster that has no volumes. The filter still shows. */}
      {(types.length > 1 || filter.type) &&
        select(
          'type',
          [...types, volumeTypes.find(type => type === filter.type)],
          type => t(`type.${type}`),
        )}
      {select('owner', [...props.owners, filter.owner].sort(), formatOwner)}
      {select('cluster', [...clusters, filter.cluster], String)}
      {filter.finding && (
        <Button
          variant="secondary"
          aria-label={t('filter.removeFinding', { code: filter.finding })}
          iconEnd={<RiCloseLine aria-hidden />}
          onPress={() => set('finding', '')}
        >
          {t('filter.finding', { code: filter.finding })}
        </Button>
      )}
    </div>
  );
}
