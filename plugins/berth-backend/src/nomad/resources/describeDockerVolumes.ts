import { NomadDockerVolume } from '@berth/backstage-plugin-berth-common';
import { dockerVolumeRules } from '../../findings/nomad';
import { judge } from '../../findings/Rule';
import { groupBy } from '../../inventory/groupBy';
import { InventoryRecord } from '../../inventory/InventorySource';
import { RegionModel } from './RegionModel';

export function describeDockerVolumes(model: RegionModel): InventoryRecord[] {
  const mounts = model.state.jobs.flatMap(entry =>
    (entry.detail?.dockerVolumes ?? []).map(({ name, driver, group }) => {
      const { id: job, namespace } = entry.item;
      // A name like ${NOMAD_JOB_NAME}-data is another volume in each job.
      const qualifier = name.includes('${') ? `${driver} ${job}` : driver;
      return { id: name, qualifier, driver, namespace, job, group, entry };
    }),
  );
  const volumes = groupBy(mounts, ({ namespace, id, qualifier }) =>
    JSON.stringify([namespace, id, qualifier]),
  );

  return Array.from(volumes.values(), ofVolume => {
    const [first] = ofVolume;
    const volume: NomadDockerVolume = {
      ...model.resource('nomad-docker-volume', first, first.entry),
      driver: first.driver,
      users: model.usage.ofGroups(ofVolume),
    };
    volume.findings = judge(dockerVolumeRules, {
      volume,
      region: model.state.region,
      blockedGroups: model.blocked.among(volume.users),
    });
    return { resource: volume, dependsOn: [], consumers: volume.users };
  });
}
