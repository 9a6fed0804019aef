import {
  Job,
  JobDetail,
  jobs,
  toJobDetail,
  WireJob,
} from '../sync/collections/jobs';
import { CollectionSpec } from '../sync/CollectionSpec';
import { JobPolicies, PolicyReading } from '../sync/ScalingPolicy';
import { findJobPolicies } from './policies/findJobPolicies';
import { findVersion } from './policies/findVersion';
import { withVersion } from './policies/readPolicyFile';

type WireGroup = NonNullable<WireJob['TaskGroups']>[number];

/** Jobs with the scaling policies that they carry. These are read at once, since the templates are not kept. */
export const jobsWithPolicies: CollectionSpec<Job, JobDetail & JobPolicies> = {
  ...jobs,
  toDetail(wire: WireJob) {
    const groups = wire.TaskGroups ?? [];
    const reading = policiesOf(groups);
    if (!hasPolicies(reading)) {
      return toJobDetail(wire);
    }
    const tasks = groups.flatMap(group => group.Tasks ?? []);
    const version = findVersion({
      meta: wire.Meta,
      images: tasks
        .map(task => task.Config?.image)
        .filter(image => typeof image === 'string'),
      artifacts: tasks
        .flatMap(task => task.Artifacts ?? [])
        .map(artifact => artifact.GetterSource),
    });
    return {
      ...toJobDetail(wire),
      autoscaler: {
        reading: withVersion(reading, version),
        agents: groups.flatMap(agentsOf),
      },
    };
  },
};

function agentsOf(group: WireGroup): Array<{ group: string; task: string }> {
  const tasks = group.Tasks ?? [];
  if (!hasPolicies(policiesOf([group]))) {
    return [];
  }
  // Another task may write the policies, but only the agent's arguments make them readable.
  const agent = tasks.find(task => {
    const Tasks = tasks.map(each =>
      each === task ? each : { ...each, Config: null },
    );
    return policiesOf([{ ...group, Tasks }]).policies.length > 0;
  });
  return [{ group: group.Name, task: (agent ?? tasks[0]).Name }];
}

// A task's config is whatever its author wrote: only the driver checks it.
function policiesOf(groups: WireGroup[]): PolicyReading {
  return findJobPolicies(
    groups
      .flatMap(group => group.Tasks ?? [])
      .map(({ Config: config, Templates: templates }) => ({
        command:
          typeof config?.command === 'string' ? config.command : undefined,
        args: Array.isArray(config?.args)
          ? config.args.filter(arg => typeof arg === 'string')
          : [],
        templates: (templates ?? []).map(template => ({
          destination: template.DestPath,
          text: template.EmbeddedTmpl,
          leftDelimiter: template.LeftDelim || undefined,
          rightDelimiter: template.RightDelim || undefined,
        })),
      })),
  );
}

function hasPolicies({ policies, unreadable }: PolicyReading): boolean {
  return policies.length + unreadable.length > 0;
}
