import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { ResponseError } from '@backstage/errors';
import {
  Choice,
  ChoiceQuery,
  describeSize,
} from '@berth/backstage-plugin-berth-common';
import { formatOwner } from '../../components/format';
import { Note, StockField, TextFieldProps } from '../StockField';
import { berthFormsTranslationRef } from '../translation';
import { PickerOptions, usePicker } from './usePicker';

// React escapes what it shows.
const interpolation = { escapeValue: false };

export function Picker(props: {
  of: ChoiceQuery['of'];
  field: TextFieldProps<PickerOptions>;
}) {
  const { of, field } = props;
  const { t } = useTranslationRef(berthFormsTranslationRef);
  const labelOf = useChoiceLabel(of === 'owner' ? formatOwner : String);
  const { missing, parents, choices, unread, error } = usePicker(of, field);

  const value = field.formData;
  const offered = choices ?? [];
  const isListed = !value || offered.some(choice => choice.value === value);
  const shown = isListed ? offered : [{ value }, ...offered];

  const notes: Note[] = [];
  if (missing) {
    notes.push({ text: t(`picker.needs.${missing}`), color: 'secondary' });
  } else if (error) {
    const { message } = error instanceof ResponseError ? error.cause : error;
    const text = t('picker.failed', { reason: message, interpolation });
    notes.push({ text, color: 'danger' });
  } else if (!choices) {
    notes.push({ text: t('picker.loading'), color: 'secondary' });
  } else if (unread) {
    const text = t('picker.unread', { cluster: unread, interpolation });
    notes.push({ text, color: 'warning' });
  } else if (!isListed) {
    const text = t('picker.notOffered', { value, interpolation });
    notes.push({ text, color: 'warning' });
  } else if (choices.length === 0) {
    const color = field.required ? 'warning' : 'secondary';
    const text = t(parents.plugin ? 'picker.noClasses' : `picker.empty.${of}`);
    notes.push({ text, color });
  }

  return (
    <StockField
      field={field}
      widget="SelectWidget"
      options={{
        enumOptions: shown.map(choice => ({
          value: choice.value,
          label: labelOf(choice),
        })),
      }}
      placeholder={field.required ? undefined : t('picker.unset')}
      value={value}
      onChange={field.onChange}
      // Not while loading, or the Tab key would jump over the field.
      disabled={choices !== undefined && shown.length === 0}
      notes={notes}
    />
  );
}

/** Labels a choice with its name, then whatever Berth knows about it. */
function useChoiceLabel(
  spell: (value: string) => string,
): (choice: Choice) => string {
  const { t } = useTranslationRef(berthFormsTranslationRef);
  return ({ value, name, capacityBytes, expandable, nodeCount, exclusive }) => {
    const details = [
      name !== undefined && name !== value && spell(value),
      capacityBytes !== undefined && describeSize(capacityBytes),
      expandable === true && t('choice.expandable'),
      expandable === false && t('choice.fixed'),
      nodeCount !== undefined && t('choice.nodes', { count: nodeCount }),
      exclusive === true && t('choice.exclusive'),
      exclusive === false && t('choice.open'),
    ].filter(Boolean);
    const title = name ?? spell(value);
    return details.length > 0 ? `${title} (${details.join(', ')})` : title;
  };
}
