import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Alert } from '@backstage/ui';
import { TapWorkload } from '@berth/backstage-plugin-berth-common';
import { berthTranslationRef } from '../../translation';
import { Findings } from '../status/Findings';

/** How far a workload's supply chain has come. A failure is among the findings, with its fix. */
export function WorkloadVerdict(props: {
  workload: TapWorkload;
  current: boolean;
}) {
  const { t } = useTranslationRef(berthTranslationRef);
  const { state, steps, findings } = props.workload;
  const waitingAt =
    state === 'waiting' && steps.find(step => step.state !== 'ready');
  return (
    <>
      {props.current && state !== 'failed' && (
        <Alert
          icon
          status={state === 'ready' ? 'success' : 'info'}
          title={
            waitingAt
              ? t('workload.waitingAt', { step: waitingAt.name })
              : t(`workload.${state}`)
          }
        />
      )}
      <Findings findings={findings} />
    </>
  );
}
