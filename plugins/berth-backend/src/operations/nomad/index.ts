export { createJob } from './createJob';
export { createVolume } from './createVolume';
export { deleteVolume } from './deleteVolume';
export { expandVolume } from './expandVolume';
export { registerVolume } from './registerVolume';
export { snapshotVolume } from './snapshotVolume';
