import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { InputError } from '@backstage/errors';
import {
  describeSize,
  formatSize,
  parseSize,
} from '@berth/backstage-plugin-berth-common';
import { valuesAround } from '../fieldValues';
import { Note, StockField, TextFieldProps } from '../StockField';
import { berthFormsTranslationRef } from '../translation';
import { useChoices } from '../useChoices';

export function SizeInput(field: TextFieldProps) {
  const { t } = useTranslationRef(berthFormsTranslationRef);
  const { cluster, region, namespace, id } = valuesAround(
    field.formContext?.formData,
    field.idSchema.$id,
  );
  const volumes = useChoices(
    cluster && namespace && id
      ? { of: 'volume', cluster, region, namespace }
      : undefined,
  );
  const matches = volumes.data?.items.filter(({ value }) => value === id) ?? [];
  const present = matches.length === 1 ? matches[0].capacityBytes : undefined;

  const notes: Note[] = [];
  let problem: string | undefined;
  // A link to the form may hold a number.
  const text = String(field.formData ?? '');
  if (text) {
    const size = readSize(text);
    if ('bytes' in size) {
      notes.push({
        text: t('size.reading', {
          text: text.trim(),
          bytes: size.bytes.toLocaleString(),
          size: formatSize(size.bytes),
        }),
      });
      problem = size.bytes < (present ?? 0) ? t('size.smaller') : undefined;
    } else if (!field.rawErrors.includes(size.problem)) {
      problem = size.problem;
    }
  }
  if (present !== undefined) {
    notes.push({ text: t('size.present', { size: describeSize(present) }) });
  }

  return (
    <StockField
      field={field}
      widget="TextWidget"
      value={field.formData}
      onChange={field.onChange}
      problem={problem}
      notes={notes}
    />
  );
}

/** The bytes that a text means, or why it is no size. */
export function readSize(
  text: string,
): { bytes: number } | { problem: string } {
  try {
    return { bytes: parseSize(text).bytes };
  } catch (error) {
    if (error instanceof InputError) {
      return { problem: error.message };
    }
    throw error;
  }
}
