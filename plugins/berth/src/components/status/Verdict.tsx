import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Alert } from '@backstage/ui';
import { Finding } from '@berth/backstage-plugin-berth-common';
import { berthTranslationRef } from '../../translation';
import { Findings } from './Findings';

/** A card's first line. Old data can show a problem, but never that all is well. */
export function Verdict(props: { findings: Finding[]; current: boolean }) {
  const { t } = useTranslationRef(berthTranslationRef);
  const fine = props.findings.every(({ severity }) => severity === 'info');
  return (
    <>
      {fine && props.current && (
        <Alert icon status="success" title={t('verdict.fine')} />
      )}
      <Findings findings={props.findings} />
    </>
  );
}
