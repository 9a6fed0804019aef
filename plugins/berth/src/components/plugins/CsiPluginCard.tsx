import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { berthTranslationRef } from '../../translation';
import { Facts } from '../layout/Facts';
import { Figures } from '../layout/Figures';
import { ResourceCard } from '../ResourceCard';
import { Findings } from '../status/Findings';

export function CsiPluginCard() {
  const { t } = useTranslationRef(berthTranslationRef);
  return (
    <ResourceCard title={t('csiPlugin.title')} list="listPlugins">
      {plugin => (
        <>
          <Findings findings={plugin.findings} />
          <Figures
            figures={[
              {
                label: t('csiPlugin.controllers'),
                value: plugin.controllerRequired
                  ? plugin.controllersHealthy
                  : t('csiPlugin.noController'),
              },
              { label: t('csiPlugin.nodes'), value: plugin.nodesHealthy },
            ]}
          />
          <Facts
            facts={[{ label: t('csiPlugin.provider'), value: plugin.provider }]}
          />
        </>
      )}
    </ResourceCard>
  );
}
