import { status } from '@grpc/grpc-js';
import { CloudState, CloudVolume } from './Cloud';

/** A failure with the gRPC status that Nomad is to see. */
export class CsiError extends Error {
  constructor(
    readonly code: status,
    message: string,
  ) {
    super(message);
  }
}

export function requireVolume(state: CloudState, id: string): CloudVolume {
  if (!Object.hasOwn(state.volumes, id)) {
    throw new CsiError(status.NOT_FOUND, `Volume ${id} not found`);
  }
  return state.volumes[id];
}
