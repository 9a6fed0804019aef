import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import {
  ClusterStatus,
  componentAnnotations,
} from '@berth/backstage-plugin-berth-common';
import { RiHardDrive3Line } from '@remixicon/react';
import { berthTranslationRef } from '../../translation';
import { clusterKinds } from '../clusters/clusterKinds';
import { NoClusters } from '../clusters/NoClusters';
import { EmptyState } from '../layout/EmptyState';

/** Says why a list of volumes is empty, in the words of the systems that the portal has. */
export function NoVolumes(props: {
  clusters: ClusterStatus[];
  of: 'component' | 'list';
}) {
  const { t } = useTranslationRef(berthTranslationRef);
  const kinds = clusterKinds(props.clusters);
  if (kinds === 'none') {
    return <NoClusters />;
  }
  if (props.clusters.some(({ state }) => state !== 'ok')) {
    return (
      <EmptyState
        icon={<RiHardDrive3Line />}
        title={t('storage.noneKnown')}
        hint={t('storage.noneKnownHint')}
      />
    );
  }
  const nomad = componentAnnotations.nomadJobId;
  const kubernetes = componentAnnotations.kubernetesId;
  const hints = {
    both: {
      component: t('storage.emptyHint', { nomad, kubernetes }),
      list: t('storage.emptyListHint'),
    },
    nomad: {
      component: t('nomadOnly.emptyHint', { nomad }),
      list: t('nomadOnly.emptyListHint'),
    },
    kubernetes: {
      component: t('kubernetesOnly.emptyHint', { kubernetes }),
      list: t('kubernetesOnly.emptyListHint'),
    },
  };
  return (
    <EmptyState
      icon={<RiHardDrive3Line />}
      title={t('storage.empty')}
      hint={hints[kinds][props.of]}
    />
  );
}
