import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { useTemplateSecrets } from '@backstage/plugin-scaffolder-react';
import { StockField, TextFieldProps } from '../StockField';
import { berthFormsTranslationRef } from '../translation';
import { useSettledValue } from '../useSettledValue';
import styles from './SecretTextInput.module.css';

/** What the parameter holds in place of the text, so that `required` works. */
const MASK = '********';

export function SecretTextInput(field: TextFieldProps<{ rows?: number }>) {
  const { t } = useTranslationRef(berthFormsTranslationRef);
  const { secrets, setSecrets } = useTemplateSecrets();
  const text = secrets[field.name];
  // This also drops the mask that "Start over" brings back without its secret.
  useSettledValue(field, text ? MASK : undefined);

  return (
    // A browser's spelling check may send the text to its maker.
    <div className={styles.code} spellCheck={false}>
      <StockField
        field={field}
        widget="TextareaWidget"
        options={{ rows: field.uiSchema['ui:options']?.rows ?? 12 }}
        value={text}
        // An emptied field must send no secret, and undefined is the only way to remove one.
        onChange={value => setSecrets({ [field.name]: value as string })}
        notes={[{ text: t('secret.hint'), color: 'secondary' }]}
      />
    </div>
  );
}
