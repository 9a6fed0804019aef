import { Choice, ChoiceQuery } from '@berth/backstage-plugin-berth-common';
import { TextFieldProps } from '../StockField';
import { useSettledValue } from '../useSettledValue';
import { valuesAround } from '../valuesAround';
import { useOffered } from './useOffered';
import { usePrefilled } from './usePrefilled';

export type PickerOptions = Pick<ChoiceQuery, 'kind' | 'mode' | 'type'> & {
  value?: 'id' | 'name';
};

const PARENTS: Record<
  ChoiceQuery['of'],
  Array<'cluster' | 'region' | 'namespace'>
> = {
  cluster: [],
  region: ['cluster'],
  namespace: ['cluster'],
  plugin: ['cluster', 'region'],
  storageClass: ['cluster'],
  nodePool: ['cluster'],
  volume: ['cluster', 'region', 'namespace'],
};

/** Loads a picker's choices, and keeps its value in step with them. */
export function usePicker(
  of: ChoiceQuery['of'],
  field: TextFieldProps<PickerOptions>,
): {
  missing?: 'cluster' | 'namespace';
  choices?: Choice[];
  unread?: string;
  error?: Error;
} {
  const options: PickerOptions = field.uiSchema['ui:options'] ?? {};
  const values = valuesAround(field.formContext?.formData, field.idSchema.$id);
  const parents = Object.fromEntries(
    PARENTS[of].map(name => [name, values[name]]),
  );
  const missing = (['cluster', 'namespace'] as const).find(
    name => name in parents && !parents[name],
  );
  const { kind, type } = options;
  const mode = options.mode ?? (values.mode === 'render' ? 'render' : 'apply');
  const { choices, unread, error } = useOffered(
    missing ? undefined : { of, ...parents, kind, type, mode },
    options.value,
  );
  const isPrefilled = usePrefilled(field, parents);

  let value = field.formData;
  // A restart of the portal must not empty an open form, or move it to another cluster.
  const isComplete = choices !== undefined && !unread;
  if (
    isComplete &&
    !isPrefilled &&
    !choices.some(each => each.value === value)
  ) {
    value = undefined;
  }
  if (field.required && choices?.length === 1) {
    value ??= choices[0].value;
  }
  useSettledValue(field, value);

  return { missing, choices, unread, error };
}
