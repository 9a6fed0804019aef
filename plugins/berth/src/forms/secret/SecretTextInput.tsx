import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { useTemplateSecrets } from '@backstage/plugin-scaffolder-react';
import { Button } from '@backstage/ui';
import { SECRET_MASK } from '@berth/backstage-plugin-berth-common';
import { useSettledValue } from '../fieldValues';
import { StockField, TextFieldProps } from '../StockField';
import { berthFormsTranslationRef } from '../translation';
import styles from './SecretTextInput.module.css';

export function SecretTextInput(field: TextFieldProps<{ rows?: number }>) {
  const { t } = useTranslationRef(berthFormsTranslationRef);
  const { secrets, setSecrets } = useTemplateSecrets();
  const text = secrets[field.name];
  // "Start over" brings back the mask, and not the secret behind it.
  const isLost = field.formData === SECRET_MASK && !(field.name in secrets);
  // With the mask, `required` works.
  useSettledValue(field, text || isLost ? SECRET_MASK : undefined);
  // An emptied field must send no secret, and undefined is the only way to remove one.
  const setText = (value?: string) =>
    setSecrets({ [field.name]: value as string });

  return (
    // A browser's spelling check may send the text to its maker.
    <div className={styles.code} spellCheck={false}>
      <StockField
        field={field}
        widget="TextareaWidget"
        options={{ rows: field.uiSchema['ui:options']?.rows ?? 12 }}
        value={text}
        onChange={setText}
        problem={isLost ? t('secret.lost') : undefined}
        notes={[{ text: t('secret.hint'), color: 'secondary' }]}
      >
        {isLost && (
          <div>
            <Button variant="secondary" onPress={() => setText(undefined)}>
              {t('secret.decline')}
            </Button>
          </div>
        )}
      </StockField>
    </div>
  );
}
