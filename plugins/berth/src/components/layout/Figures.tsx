import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { berthTranslationRef } from '../../translation';
import styles from './Figures.module.css';

/** A card's main numbers, side by side. One with no value is shown as unknown. */
export function Figures(props: {
  figures: Array<{ label: string; value?: string | number }>;
}) {
  const { t } = useTranslationRef(berthTranslationRef);
  return (
    <div className={styles.figures}>
      {props.figures.map(({ label, value }) => (
        <div key={label} role="group" aria-label={label}>
          <div className={styles.label}>{label}</div>
          <div className={styles.value} data-unknown={value === undefined}>
            {value ?? t('unknown')}
          </div>
        </div>
      ))}
    </div>
  );
}
