import { TapWorkload } from '@berth/backstage-plugin-berth-common';
import { kubectl } from '../kubernetes/kubectl';
import { Rule } from '../Rule';

export const workloadFailing: Rule<TapWorkload> = workload => {
  const { name, namespace = '', failure } = workload;
  return (
    failure && {
      code: 'workload-failing',
      // What was delivered before keeps running.
      severity: 'warning',
      summary: failure.summary,
      fix: {
        description: `No change to ${name} is deployed until this is mended. Read the full message${failure.step ? ` of the step ${failure.step}` : ''}; the supply chain goes on by itself once the cause is gone.`,
        command: kubectl(
          { namespace },
          'describe',
          'workloads.carto.run',
          name,
        ),
      },
    }
  );
};
