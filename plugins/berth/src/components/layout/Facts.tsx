import { Fragment, ReactNode } from 'react';
import styles from './Facts.module.css';

interface Fact {
  label: string;
  /** A fact with no value is left out. */
  value: ReactNode;
}

/** Labelled values, one a row. */
export function Facts({ facts }: { facts: Fact[] }) {
  return (
    <dl className={styles.facts}>
      {facts
        .filter(({ value }) => value || value === 0)
        .map(({ label, value }) => (
          <Fragment key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}
