import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Alert, Flex } from '@backstage/ui';
import { Finding } from '@berth/backstage-plugin-berth-common';
import { berthTranslationRef } from '../../translation';
import { CopyableCode } from '../layout/CopyableCode';
import { TemplateButton } from '../links/TemplateButton';
import styles from './Findings.module.css';
import { worstFirst } from './worstFirst';

/** What is wrong and how to fix it, the most urgent first. */
export function Findings({ findings }: { findings: Finding[] }) {
  const { t } = useTranslationRef(berthTranslationRef);
  if (findings.length === 0) {
    return null;
  }
  return (
    <Flex direction="column" gap="2">
      {worstFirst(findings).map(({ code, severity, summary, fix }) => (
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
              {fix.template && (
                <TemplateButton {...fix.template} className={styles.template}>
                  {t('finding.openTemplate')}
                </TemplateButton>
              )}
            </>
          }
        />
      ))}
    </Flex>
  );
}
