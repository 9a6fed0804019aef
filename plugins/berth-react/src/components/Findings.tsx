import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Alert, Flex } from '@backstage/ui';
import {
  Finding,
  Resource,
  SEVERITIES,
} from '@berth/backstage-plugin-berth-common';
import { useActions } from '../data/useResources';
import { berthTranslationRef } from '../translation';
import { CopyableCode } from './CopyableCode';
import styles from './Findings.module.css';
import { TemplateButton } from './TemplateButton';

/**
 * What is wrong with a resource and how to fix it, the most urgent first.
 *
 * @public
 */
export function Findings(props: {
  resource: Pick<Resource<string>, 'entityRef' | 'findings'>;
}) {
  const { entityRef, findings } = props.resource;
  const { t } = useTranslationRef(berthTranslationRef);
  if (findings.length === 0) {
    return null;
  }
  const worstFirst = SEVERITIES.flatMap(level =>
    findings.filter(({ severity }) => severity === level),
  );
  return (
    <Flex direction="column" gap="2">
      {worstFirst.map(({ code, severity, summary, fix }) => (
        <Alert
          key={`${code} ${summary}`}
          icon
          status={severity === 'critical' ? 'danger' : severity}
          title={t('finding.headline', {
            severity: t(`finding.${severity}`),
            summary,
          })}
          description={
            <>
              <p className={styles.fix}>{fix.description}</p>
              {fix.command && <CopyableCode code={fix.command} />}
              <FixButton entityRef={entityRef} template={fix.template} />
            </>
          }
        />
      ))}
    </Flex>
  );
}

function FixButton(props: {
  entityRef: string;
  template: Finding['fix']['template'];
}) {
  const { t } = useTranslationRef(berthTranslationRef);
  const { entityRef, template } = props;
  if (!template) {
    return null;
  }
  const button = (
    <TemplateButton {...template} className={styles.template}>
      {t('finding.openTemplate')}
    </TemplateButton>
  );
  return template.name === 'expand-claim' ? (
    <IfMayExpand entityRef={entityRef}>{button}</IfMayExpand>
  ) : (
    button
  );
}

function IfMayExpand(props: { entityRef: string; children: JSX.Element }) {
  return useActions(props.entityRef).includes('expand') ? props.children : null;
}
