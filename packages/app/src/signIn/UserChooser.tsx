import { Alert, Flex, Text } from '@backstage/ui';
import { RiArrowRightLine } from '@remixicon/react';
import { BerthMark } from '../BerthMark';
import { demoUsers } from './demoUsers';
import styles from './UserChooser.module.css';

export function UserChooser(props: {
  error?: Error;
  onChoose(name: string): void;
}) {
  return (
    <main className={styles.page}>
      <Flex direction="column" gap="3" className={styles.panel}>
        <BerthMark size={44} />
        <Text as="h1" variant="title-small" weight="bold">
          Sign in to the Berth demo
        </Text>
        <Text as="p" color="secondary" className={styles.lead}>
          There are no passwords here. Choose a role to see what it may read and
          create.
        </Text>
        {props.error && (
          <Alert
            role="alert"
            status="danger"
            icon
            title="Could not sign in"
            description={props.error.message}
          />
        )}
        {demoUsers.map(({ name, title, group, summary }) => (
          <button
            key={name}
            type="button"
            className={styles.user}
            onClick={() => props.onChoose(name)}
          >
            <span className={styles.about}>
              <span className={styles.name}>
                <Text variant="body-large" weight="bold">
                  {title}
                </Text>
                <Text color="secondary">in {group}</Text>
              </span>
              <Text color="secondary">{summary}</Text>
            </span>
            <RiArrowRightLine size={18} aria-hidden />
          </button>
        ))}
      </Flex>
    </main>
  );
}
