import {
  EntityOrphanWarning,
  EntityProcessingErrorsPanel,
  EntitySwitch,
  hasCatalogProcessingErrors,
  isOrphan,
} from '@backstage/plugin-catalog';
import { EntityContentLayoutProps } from '@backstage/plugin-catalog-react/alpha';
import { Fragment } from 'react';
import styles from './OverviewLayout.module.css';

/**
 * An entity's cards in two columns. The stock layout also warns of related
 * entities that it cannot find, which here are only other teams' volumes.
 */
export function OverviewLayout({ cards }: EntityContentLayoutProps) {
  const column = (type: 'content' | 'info') =>
    cards
      .filter(card => (card.type ?? 'content') === type)
      .map((card, index) => (
        <Fragment key={card.element.key ?? index}>{card.element}</Fragment>
      ));

  return (
    <div className={styles.layout}>
      <div className={styles.column}>
        <EntitySwitch>
          <EntitySwitch.Case if={isOrphan}>
            <EntityOrphanWarning />
          </EntitySwitch.Case>
        </EntitySwitch>
        <EntitySwitch>
          <EntitySwitch.Case if={hasCatalogProcessingErrors}>
            <EntityProcessingErrorsPanel />
          </EntitySwitch.Case>
        </EntitySwitch>
        {column('content')}
      </div>
      <div className={styles.column}>{column('info')}</div>
    </div>
  );
}
