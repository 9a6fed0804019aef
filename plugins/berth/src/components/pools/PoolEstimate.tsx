import { Alert } from '@backstage/ui';
import { Estimate } from '@berth/backstage-plugin-berth-common';
import {
  RiArrowRightDownLine,
  RiArrowRightLine,
  RiArrowRightUpLine,
  RiQuestionLine,
} from '@remixicon/react';

const icons = {
  up: RiArrowRightUpLine,
  down: RiArrowRightDownLine,
  none: RiArrowRightLine,
  unknown: RiQuestionLine,
};

/** The pool's likely next move, in one sentence. */
export function PoolEstimate({
  estimate,
  hint,
}: {
  estimate: Estimate;
  hint: string;
}) {
  const Icon = icons[estimate.direction];
  return (
    <Alert
      status="info"
      icon={<Icon aria-hidden />}
      title={estimate.reason}
      description={hint}
    />
  );
}
