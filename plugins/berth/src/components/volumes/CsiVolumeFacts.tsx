import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Text } from '@backstage/ui';
import { NomadCsiVolume } from '@berth/backstage-plugin-berth-common';
import { berthTranslationRef } from '../../translation';
import { Facts } from '../layout/Facts';
import { EntityLink } from '../links/EntityLink';
import { StatusLabel } from '../status/StatusLabel';

function lines(texts: string[]) {
  return (
    texts.length > 0 &&
    texts.map((text, index) => <div key={index}>{text}</div>)
  );
}

export function CsiVolumeFacts({ volume }: { volume: NomadCsiVolume }) {
  const { t } = useTranslationRef(berthTranslationRef);
  const access = volume.capabilities.map(
    ({ accessMode, attachmentMode }) => `${accessMode}, ${attachmentMode}`,
  );
  const topologies = volume.topologies
    .map(segments =>
      Object.entries(segments)
        .map(([key, value]) => `${key}=${value}`)
        .join(', '),
    )
    .filter(Boolean);

  return (
    <Facts
      facts={[
        { label: t('volume.type'), value: t(`type.${volume.type}`) },
        {
          label: t('volume.id'),
          value: volume.id !== volume.name && volume.id,
        },
        { label: t('volume.namespace'), value: volume.namespace },
        {
          label: t('volume.plugin'),
          value: (
            <>
              <EntityLink
                entityRef={volume.plugin.entityRef}
                name={volume.plugin.id}
              />
              <Text as="div" color="secondary">
                {t('volume.pluginHealth', {
                  controllers: String(volume.plugin.controllersHealthy),
                  nodes: String(volume.plugin.nodesHealthy),
                })}
              </Text>
            </>
          ),
        },
        { label: t('volume.driver'), value: volume.plugin.provider },
        {
          label: t('volume.scheduling'),
          // Only the refusal is shown: Nomad says "schedulable" of volumes that no job can mount.
          value: !volume.schedulable && (
            <StatusLabel status="critical">
              {t('volume.unschedulable')}
            </StatusLabel>
          ),
        },
        { label: t('volume.access'), value: lines(access) },
        { label: t('volume.topology'), value: lines(topologies) },
        { label: t('volume.externalId'), value: volume.externalId },
      ]}
    />
  );
}
