import { Flex, Text } from '@backstage/ui';
import { ReactNode } from 'react';
import styles from './Section.module.css';

/** A titled part of a card. */
export function Section(props: {
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}) {
  return (
    <div className={styles.section}>
      <Flex justify="between" align="center">
        <Text as="h4" weight="bold">
          {props.title}
        </Text>
        {props.actions}
      </Flex>
      {props.children}
    </div>
  );
}
