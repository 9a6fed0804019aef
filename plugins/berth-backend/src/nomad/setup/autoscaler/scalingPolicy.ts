import { block, comment } from '../../hcl/writeHcl';
import { writeStaticTemplate } from '../../jobs/taskTemplates';
import { AutoscalerSetup } from './autoscalerSetup';

/** The pool's policy, as the data of a template. */
export function scalingPolicy(setup: AutoscalerSetup): string {
  const { name, min, max, zones, securityGroups } = setup;
  const target = block(
    ['target', 'os-nova'],
    {
      node_class: setup.nodeClass,
      node_pool: setup.nodePool,
      datacenter: setup.datacenter,
      node_drain_deadline: setup.drainDeadline,
      node_purge: true,
    },
    comment(
      'pool_name tags the servers. Any server of the project with that tag may be deleted.',
    ),
    {
      pool_name: name,
      name_prefix: `${name}-`,
      image_name: setup.image,
      flavor_name: setup.flavor,
      network_name: setup.network,
      security_groups: securityGroups.join(',') || undefined,
    },
    ...(zones.length > 0
      ? [
          comment(
            'The plugin expects this misspelled key, and ignores even a single zone without evenly_split_azs.',
          ),
          { availavility_zones: zones.join(','), evenly_split_azs: true },
        ]
      : []),
  );
  return writeStaticTemplate(
    block(
      ['scaling', name],
      { enabled: true, min, max },
      block(
        'policy',
        { cooldown: setup.cooldown, evaluation_interval: '1m' },
        check('cpu', setup.cpuTarget),
        check('memory', setup.memoryTarget),
        target,
      ),
    ),
  );
}

function check(metric: 'cpu' | 'memory', target: number) {
  return block(
    ['check', metric],
    { source: 'nomad-apm', query: `percentage-allocated_${metric}` },
    block(['strategy', 'target-value'], { target }),
  );
}
