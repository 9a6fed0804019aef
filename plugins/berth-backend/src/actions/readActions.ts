import { diagnoseVolume } from './diagnoseVolume';
import { explainPool } from './explainPool';
import { listVolumes } from './listVolumes';

export const readActions = [listVolumes, diagnoseVolume, explainPool];
