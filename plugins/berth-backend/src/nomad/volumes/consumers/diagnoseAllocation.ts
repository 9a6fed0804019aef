import { ConsumerStep } from '@berth/backstage-plugin-berth-common';
import { listInWords, Wait } from '@berth/backstage-plugin-berth-node';
import { nomadCommand } from '../../client/nomadCommand';
import { Allocation } from '../../sync/collections/allocations';
import { Diagnosis } from './Consumers';
import { explainMountError } from './explainMountError';
import { TaskError, TaskProgress } from './readTaskEvents';
import { WantedVolume } from './WantedVolume';

/** How many grace periods are normal for attaching a disk, and for pulling an image. */
const ATTACHING = 3;
export const STARTING = 10;

const NO_MOUNTS = /no task supports CSI|does not support (host volumes|CSI)/;
const ABOUT_STORAGE = /csi_hook|\bvolumes?\b|\bmount/i;
const ABOUT_PROGRAM =
  /failed to pull|pull access denied|manifest (for|unknown)|no such image|invalid reference format|executable file not found|binary \S+ could not be found|file \S+ not found under path|port is already allocated|address already in use/i;

export const CANARY = {
  reason: 'conflict',
  cause:
    'it is a canary, and the allocation that it is to replace holds the one claim that the volume allows',
  remedy:
    'Set canary = 0 in the update block and run the job again. Nomad then stops the old allocation first.',
} as const;

export interface AllocationSubject {
  region: string;
  volume: WantedVolume;
  allocation: Allocation;
  /** Absent until its task events are read. */
  progress?: TaskProgress;
  isRescheduled: boolean;
  /** What an error may call each other volume of the group. */
  otherNames: string[];
}

type Finding = Diagnosis & Pick<Wait, 'step' | 'gracePeriods' | 'message'>;

/** Where an allocation that does not run has stopped, and why. */
export function diagnoseAllocation(
  subject: AllocationSubject,
): Finding & Pick<Wait, 'since'> {
  const { region, allocation, progress } = subject;
  const { id, namespace, createdAt } = allocation;
  const error = progress?.error;
  return {
    since: progress?.startingSince ?? createdAt,
    message: error?.message,
    command: nomadCommand('alloc status', { region, namespace }, id),
    ...(error ? diagnoseError(error, subject) : diagnoseSilence(subject)),
  };
}

function diagnoseError(error: TaskError, subject: AllocationSubject): Finding {
  const { volume, region, allocation } = subject;
  const { source, task, message } = error;
  const elsewhere = (cause: string, remedy: string): Finding => ({
    reason: 'elsewhere',
    step: 'start',
    gracePeriods: 0,
    cause,
    remedy,
  });
  const events = "The allocation's events say more.";

  if (source === 'memory') {
    return elsewhere(
      `its task ${task} runs out of memory`,
      "Raise memory in the task's resources.",
    );
  }
  if (source === 'exit') {
    const { id, namespace } = allocation;
    return {
      ...elsewhere(
        `its task ${task} ends with an error`,
        `Berth does not read what a task prints, so it cannot rule out the volume. If the log says "permission denied", the volume probably belongs to root and the task runs as another user: change the owner in a prestart task. To see the log:`,
      ),
      command: nomadCommand(
        'alloc logs -stderr',
        { region, namespace },
        id,
        task,
      ),
    };
  }
  if (source === 'input' || ABOUT_PROGRAM.test(message)) {
    return elsewhere(`its task ${task} cannot be set up`, events);
  }
  if (!ABOUT_STORAGE.test(message)) {
    return source === 'setup'
      ? elsewhere('its allocation cannot be set up', events)
      : {
          reason: 'unexplained',
          step: 'start',
          gracePeriods: 0,
          remedy: events,
        };
  }

  const step: ConsumerStep =
    volume.type === 'csi' && /could not claim volume/.test(message)
      ? 'claim'
      : 'mount';
  if (isAboutAnother(error, subject)) {
    return { ...elsewhere('another of its mounts fails', events), step };
  }
  if (NO_MOUNTS.test(message)) {
    const driver = /task driver "([^"]*)"/.exec(message)?.[1];
    return {
      reason: 'driver',
      step,
      gracePeriods: 0,
      cause: driver
        ? `the driver ${driver} of its task ${task} cannot mount volumes`
        : 'none of its tasks has a driver that can mount volumes',
      remedy: `Use a driver that isolates the file system, such as docker or exec. ${volume.type === 'host' ? "Or remove the volume_mount: a raw_exec task can use the volume's path on the host." : 'raw_exec does not.'}`,
    };
  }
  if (/max claims reached/.test(message)) {
    return { ...conflictOf(subject), step, gracePeriods: 0 };
  }
  const { cause, remedy } = explainMountError(message);
  const { namespace, job } = allocation;
  const retry = nomadCommand(
    'job eval -detach -force-reschedule',
    { region, namespace },
    job,
  );
  return {
    reason: 'mount-failed',
    step,
    gracePeriods: 0,
    cause,
    remedy: subject.isRescheduled
      ? `${remedy} Then run ${retry}, since Nomad tries less and less often.`
      : `${remedy} Then stop the job and run it again, unless a later run is due.`,
  };
}

/** Whether the error names another volume and not this one, or comes from what mounts another type. */
function isAboutAnother(
  { source, message }: TaskError,
  { volume, otherNames }: AllocationSubject,
): boolean {
  const words = message.split(/[\s"'/:,]+/);
  const own = [volume.name, volume.type === 'csi' && volume.item.externalId];
  if (own.some(name => name && words.includes(name))) {
    return false;
  }
  const isOfOtherType =
    source === 'setup' &&
    (volume.type === 'docker' ||
      (/csi/i.test(message) ? 'csi' : 'host') !== volume.type);
  return (
    isOfOtherType ||
    (volume.type !== 'docker' &&
      /volume plugin|local volume|volumes are not enabled/.test(message)) ||
    otherNames.some(name => words.includes(name))
  );
}

/** Nomad records no event while it waits for a claim or a mount. */
function diagnoseSilence(subject: AllocationSubject): Finding {
  const { volume, allocation, progress } = subject;
  const { id, status } = allocation;
  const remedy = "The allocation's events say how far it got.";
  if (status === 'running') {
    return {
      reason: 'elsewhere',
      step: 'deploy',
      gracePeriods: 0,
      cause: 'its allocation runs, and did not become healthy in time',
      remedy: "Look at its checks, and at its tasks' restarts.",
    };
  }
  if (status !== 'pending') {
    const cause = status === 'unknown' ? 'its node is disconnected' : undefined;
    return {
      reason: 'unexplained',
      step: 'start',
      gracePeriods: 0,
      cause,
      remedy,
    };
  }
  if (volume.type !== 'csi' || progress?.startingSince) {
    return {
      reason: progress?.awaits ? 'elsewhere' : 'unexplained',
      step: 'start',
      gracePeriods: progress ? STARTING : Infinity,
      cause: progress?.awaits,
      remedy,
    };
  }

  const { detail, holders } = volume;
  const hasClaim = holders.some(holder => holder.id === id);
  const step = hasClaim ? 'mount' : 'claim';
  // An allocation that is being stopped gives its claim up soon.
  const isTaken =
    !hasClaim && detail?.allowsOneWriter && holders.some(each => each.reserved);
  // A task that restarts makes an old allocation pending, which only its events tell.
  const after = (periods: number) => (progress ? periods : Infinity);
  return isTaken
    ? { ...conflictOf(subject), step, gracePeriods: after(1) }
    : {
        reason: 'unexplained',
        step,
        gracePeriods: after(ATTACHING),
        remedy:
          "Nomad reports nothing while it waits for the plugin. The logs of the plugin's allocations and of that node's client say what holds it up.",
      };
}

function conflictOf({ region, volume, allocation }: AllocationSubject) {
  const { namespace, isCanary, id } = allocation;
  const holders = volume.holders
    .filter(holder => holder.id !== id)
    .map(({ job, nodeName }) => `${job} on ${nodeName}`);
  return {
    ...(isCanary
      ? CANARY
      : {
          reason: 'conflict' as const,
          cause: `${volume.name} allows one writer, and ${listInWords(holders) || 'another allocation'} has it`,
          remedy:
            'Run one allocation with this volume, or give each a volume of its own.',
        }),
    command: holdersCommand(region, namespace, volume),
  };
}

export function holdersCommand(
  region: string,
  namespace: string,
  { name }: WantedVolume,
): string {
  return nomadCommand(
    'volume status',
    { region, namespace, type: 'csi' },
    name,
  );
}
