import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Button, Text } from '@backstage/ui';
import { RiCheckLine, RiFileCopyLine } from '@remixicon/react';
import { useEffect, useState } from 'react';
import { berthTranslationRef } from '../translation';
import styles from './CopyableCode.module.css';

const SHOWN_MS = 3000;

/**
 * A button that copies text exactly.
 *
 * @alpha
 */
export function CopyButton({ text }: { text: string }) {
  const { t } = useTranslationRef(berthTranslationRef);
  const [outcome, setOutcome] = useState<'done' | 'failed'>();
  useEffect(() => {
    const timer =
      outcome === 'done'
        ? setTimeout(() => setOutcome(undefined), SHOWN_MS)
        : undefined;
    return () => clearTimeout(timer);
  }, [outcome]);

  const copy = async () => {
    try {
      await window.navigator.clipboard.writeText(text);
      setOutcome('done');
    } catch {
      // A page served over plain HTTP has no clipboard.
      setOutcome('failed');
    }
  };

  const Icon = outcome === 'done' ? RiCheckLine : RiFileCopyLine;
  return (
    <>
      <Button
        variant="tertiary"
        iconStart={<Icon aria-hidden />}
        onPress={copy}
        onBlur={() => setOutcome(undefined)}
      >
        {outcome === 'done' ? t('copy.done') : t('copy.action')}
      </Button>
      {outcome === 'failed' && (
        <Text role="alert" variant="body-small" className={styles.failure}>
          {t('copy.failed')}
        </Text>
      )}
    </>
  );
}

/**
 * Text for a terminal or a file, with a button that copies it exactly.
 *
 * @alpha
 */
export function CopyableCode({ code }: { code: string }) {
  return (
    <div className={styles.block}>
      <pre>{code}</pre>
      <CopyButton text={code} />
    </div>
  );
}
