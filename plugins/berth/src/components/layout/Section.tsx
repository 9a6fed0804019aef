import { Text } from '@backstage/ui';
import { ReactNode } from 'react';
import styles from './Section.module.css';

/** A titled part of a card. */
export function Section(props: { title: string; children: ReactNode }) {
  return (
    <div className={styles.section}>
      <Text as="h4" weight="bold">
        {props.title}
      </Text>
      {props.children}
    </div>
  );
}
