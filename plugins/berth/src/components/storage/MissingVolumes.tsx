import { useApi } from '@backstage/core-plugin-api';
import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Flex } from '@backstage/ui';
import {
  berthApiRef,
  berthTranslationRef,
  Findings,
  usePolling,
} from '@berth/backstage-plugin-berth-react';
import { OptionalPanel } from '../layout/Panel';
import { Aside } from '../layout/text';
import { Pager, usePage } from './Pager';
import { useUrlFilter } from './useUrlFilter';

const PAGE_SIZE = 5;
/** The longest page that the backend gives. */
const MOST_FINDINGS = 500;

/** Polls the findings about volumes that an entity, or anything, names and that do not exist, the worst first. */
export function useMissingVolumes(entityRef?: string) {
  const api = useApi(berthApiRef);
  return usePolling(['missingVolumes', entityRef ?? ''], signal =>
    api.listFindings(
      { entityRef, missing: true, limit: MOST_FINDINGS },
      { signal },
    ),
  );
}

/** These have no page, and are in no list of volumes. The filters in the address narrow them too. */
export function MissingVolumes({ entityRef }: { entityRef?: string }) {
  const { t } = useTranslationRef(berthTranslationRef);
  const api = useApi(berthApiRef);
  const page = usePage(
    'missingPage',
    { ...useUrlFilter().filter, entityRef, limit: PAGE_SIZE },
    (query, signal) =>
      api.listFindings({ ...query, missing: true }, { signal }),
  );
  return (
    <OptionalPanel title={t('missing.title')} request={page.request}>
      {findings => (
        <>
          {findings.map((finding, index) => (
            <Flex key={index} direction="column" gap="1">
              <Aside>
                {[finding.name, finding.namespace, finding.cluster]
                  .filter(Boolean)
                  .join(' · ')}
                {finding.stale && ` · ${t('verdict.outOfDate')}`}
              </Aside>
              <Findings resource={{ entityRef: '', findings: [finding] }} />
            </Flex>
          ))}
          <Pager page={page} />
        </>
      )}
    </OptionalPanel>
  );
}
