import { EntityInfoCard } from '@backstage/plugin-catalog-react';
import { Flex } from '@backstage/ui';
import { ReactNode } from 'react';

/** A titled card, which is a landmark for screen readers. */
export function Panel(props: {
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}) {
  return (
    <section aria-label={props.title}>
      <EntityInfoCard title={props.title} headerActions={props.actions}>
        <Flex direction="column" gap="4">
          {props.children}
        </Flex>
      </EntityInfoCard>
    </section>
  );
}
