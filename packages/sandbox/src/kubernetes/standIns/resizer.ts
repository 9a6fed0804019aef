import { ApiClient } from '../../ApiClient';
import { attachmentsOf } from './attachmentsOf';
import { Claim, driverOf } from './Claim';
import { StandIn } from './StandIn';
import { toBytes } from './toBytes';

const DRIVER = /^(csi|offline|restart|infeasible)\.sandbox\.berth$/;

/**
 * Expands volumes, leaving the conditions that the CSI external-resizer does.
 * The first word of the driver's name picks how; any other driver has no resizer.
 */
export const resizer: StandIn<Claim> = {
  collection: '/api/v1/persistentvolumeclaims',
  async reconcile(claim, api) {
    const { spec, status } = claim;
    const kind = DRIVER.exec(driverOf(claim))?.[1];
    const { storage } = spec.resources.requests;
    if (
      !kind ||
      !status.capacity ||
      toBytes(storage) <= toBytes(status.capacity.storage)
    ) {
      return;
    }
    const stage = status.allocatedResourceStatuses?.storage;
    if (status.allocatedResources?.storage !== storage || !stage) {
      await report(api, claim, 'ControllerResizeInProgress', { Resizing: '' });
    } else if (stage !== 'ControllerResizeInProgress') {
      return;
    } else if (kind === 'infeasible') {
      await report(api, claim, 'ControllerResizeInfeasible', {
        Resizing: '',
        ControllerResizeError:
          'rpc error: code = OutOfRange desc = the backend has no disk that large',
      });
    } else if (
      kind === 'offline' &&
      (await attachmentsOf(api, spec.volumeName)).length > 0
    ) {
      await report(api, claim, stage, {
        Resizing: '',
        ControllerResizeError:
          'rpc error: code = FailedPrecondition desc = Only offline volume expansion is supported',
      });
    } else {
      await api.request(
        'PATCH',
        `/api/v1/persistentvolumes/${spec.volumeName}`,
        { spec: { capacity: { storage } } },
      );
      await (kind === 'csi'
        ? finishResize(api, claim)
        : report(api, claim, 'NodeResizePending', {
            FileSystemResizePending: '',
          }));
    }
  },
};

/** Gives a claim the size that its volume has been expanded to. */
export function finishResize(api: ApiClient, claim: Claim) {
  return patchStatus(api, claim, {
    capacity: claim.status.allocatedResources,
    allocatedResourceStatuses: null,
    conditions: null,
  });
}

function report(
  api: ApiClient,
  claim: Claim,
  stage: string,
  messages: Record<string, string>,
) {
  return patchStatus(api, claim, {
    allocatedResources: claim.spec.resources.requests,
    allocatedResourceStatuses: { storage: stage },
    conditions: Object.entries(messages).map(([type, message]) => ({
      type,
      status: 'True',
      message,
      lastTransitionTime:
        claim.status.conditions?.find(earlier => earlier.type === type)
          ?.lastTransitionTime ?? new Date().toISOString(),
    })),
  });
}

function patchStatus(api: ApiClient, { metadata }: Claim, status: object) {
  return api.request(
    'PATCH',
    `/api/v1/namespaces/${metadata.namespace}/persistentvolumeclaims/${metadata.name}/status`,
    { status },
  );
}
