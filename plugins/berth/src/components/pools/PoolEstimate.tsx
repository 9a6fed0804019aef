import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Alert } from '@backstage/ui';
import { Estimate } from '@berth/backstage-plugin-berth-common';
import {
  RiArrowRightDownLine,
  RiArrowRightLine,
  RiArrowRightUpLine,
  RiQuestionLine,
} from '@remixicon/react';
import { berthTranslationRef } from '../../translation';

const icons = {
  up: RiArrowRightUpLine,
  down: RiArrowRightDownLine,
  none: RiArrowRightLine,
  unknown: RiQuestionLine,
};

/** The pool's likely next move, in one sentence. */
export function PoolEstimate({ estimate }: { estimate: Estimate }) {
  const { t } = useTranslationRef(berthTranslationRef);
  const Icon = icons[estimate.direction];
  return (
    <Alert
      status="info"
      icon={<Icon aria-hidden />}
      title={estimate.reason}
      description={t('pool.estimateHint')}
    />
  );
}
