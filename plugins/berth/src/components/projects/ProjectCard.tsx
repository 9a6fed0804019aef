import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import {
  berthTranslationRef,
  ResourceCard,
  Verdict,
} from '@berth/backstage-plugin-berth-react';
import { ActionButtons } from '../ActionButtons';
import { Facts } from '../layout/Facts';
import { Section } from '../layout/Panel';
import { RelatedResourceLink } from '../resources/ResourceLink';
import { IsolationVerdicts } from './IsolationVerdicts';
import { KubernetesNodeTable } from './KubernetesNodeTable';
import { QuotaMeters } from './QuotaMeters';
import { Tenants } from './Tenants';

export function ProjectCard() {
  const { t } = useTranslationRef(berthTranslationRef);
  return (
    <ResourceCard title={t('project.title')} list="listProjects">
      {(project, current) => (
        <>
          <Verdict resource={project} current={current} />
          <ActionButtons resource={project} />
          <IsolationVerdicts
            podsStayOn={project.podsStayOn}
            othersKeptOff={project.othersKeptOff}
            current={current}
          />

          <Section title={t('nodes.title')}>
            <KubernetesNodeTable
              nodes={project.nodes}
              inPool={project.nodePool !== undefined}
            />
          </Section>
          <Tenants
            tenants={project}
            projectsLabel={t('tenants.otherProjects')}
          />
          <Section title={t('quota.title')}>
            <QuotaMeters limits={project.quota} />
          </Section>
          <Section title={t('volume.details')}>
            <Facts
              facts={[
                { label: t('project.displayName'), value: project.displayName },
                { label: t('project.description'), value: project.description },
                {
                  label: t('nodePool.title'),
                  value: project.nodePool && (
                    <RelatedResourceLink {...project.nodePool} />
                  ),
                },
                { label: t('project.selector'), value: project.selector },
                { label: t('project.requester'), value: project.requester },
                {
                  label: t('project.origin'),
                  value: project.managed
                    ? t('project.managed')
                    : t('project.unmanaged'),
                },
              ]}
            />
          </Section>
        </>
      )}
    </ResourceCard>
  );
}
