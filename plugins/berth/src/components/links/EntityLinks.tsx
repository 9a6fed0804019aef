import { Flex } from '@backstage/ui';
import { EntityLink } from './EntityLink';

/** Links to several entities, side by side. */
export function EntityLinks({ entityRefs }: { entityRefs: string[] }) {
  return (
    <Flex
      style={{ flexWrap: 'wrap', gap: 'var(--bui-space-1) var(--bui-space-4)' }}
    >
      {entityRefs.map(entityRef => (
        <EntityLink key={entityRef} entityRef={entityRef} />
      ))}
    </Flex>
  );
}
