import { AutoscalerPool } from '@berth/backstage-plugin-berth-common';
import { listInWords } from '../listInWords';
import { Rule } from '../Rule';
import { editPolicy } from './editPolicy';
import { PoolSubject } from './PoolSubject';

const acts = ({ enabled, dryRun }: AutoscalerPool) =>
  enabled === true && !dryRun;

export const poolsOverlap: Rule<PoolSubject> = subject => {
  const { pool, otherPools } = subject;
  const ours = new Set(acts(pool) ? pool.nodes?.map(({ id }) => id) : []);
  const sharedWith = (other: AutoscalerPool) =>
    (other.nodes ?? []).filter(({ id }) => ours.has(id));
  const rivals = otherPools.filter(
    other => acts(other) && sharedWith(other).length > 0,
  );
  if (rivals.length === 0) {
    return undefined;
  }
  // Whoever reads this pool may not be allowed to know those of other namespaces.
  const names = rivals.map(({ id, namespace }) =>
    namespace === pool.namespace ? id : 'a policy from elsewhere',
  );
  const nodes = rivals.flatMap(sharedWith).map(({ name }) => name);
  return {
    code: 'pools-overlap',
    severity: 'warning',
    summary: `${pool.id} shares ${listInWords(nodes)} with ${listInWords(names)}, so each may undo the other's moves.`,
    fix: editPolicy(
      'Give each pool a node_class of its own, on its clients and',
      subject,
    ),
  };
};
