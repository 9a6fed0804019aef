import { Text } from '@backstage/ui';
import { ReactNode } from 'react';

/** A quieter line under the main one. */
export function Aside({ children }: { children: ReactNode }) {
  return (
    <Text as="div" variant="body-small" color="secondary">
      {children}
    </Text>
  );
}
