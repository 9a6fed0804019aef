import {
  NomadVolumeCreateInput,
  nomadVolumeCreateOperation,
} from '@berth/backstage-plugin-berth-common';
import { Operation } from '../Operation';
import { authorizeCreate } from './authorizeCreate';
import { RESOURCE_TYPES } from './OwnedVolumes';
import { planCsiVolume } from './planCsiVolume';
import { planHostVolume } from './planHostVolume';
import { volumeLock } from './volumeLock';

export const createVolume: Operation<NomadVolumeCreateInput> = {
  definition: nomadVolumeCreateOperation,
  locks: input => [
    volumeLock(input),
    // A host volume's name counts in every namespace.
    ...(input.type === 'host'
      ? [volumeLock({ ...input, namespace: '*' })]
      : []),
  ],
  async plan(input, context) {
    const target = await context.nomad.open(input);
    await authorizeCreate(
      { type: RESOURCE_TYPES[input.type], owner: input.owner },
      target,
      context,
    );
    return input.type === 'csi'
      ? planCsiVolume(input, target, context)
      : planHostVolume(input, target, context);
  },
};
