import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Resource } from '@berth/backstage-plugin-berth-common';
import { berthTranslationRef } from '../../translation';
import { StatusLabel } from './StatusLabel';
import { worstFirst } from './worstFirst';

/** A resource's verdict in the space of a table cell. */
export function ResourceStatus({ resource }: { resource: Resource }) {
  const { t } = useTranslationRef(berthTranslationRef);
  const [worst] = worstFirst(resource.findings);
  return (
    <div>
      {worst && (
        <div>
          <StatusLabel status={worst.severity}>{worst.summary}</StatusLabel>
        </div>
      )}
      {resource.stale && (
        <StatusLabel status="warning">{t('verdict.outOfDate')}</StatusLabel>
      )}
      {!worst &&
        !resource.stale &&
        (resource.type === 'nomad-docker-volume' ? (
          <StatusLabel status="unknown">{t('docker.unseen')}</StatusLabel>
        ) : (
          <StatusLabel status="ok">{t('verdict.fine')}</StatusLabel>
        ))}
    </div>
  );
}
