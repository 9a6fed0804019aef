import { Choice, ChoiceQuery } from '@berth/backstage-plugin-berth-common';
import { TextFieldProps } from '../StockField';
import { useChoices } from '../useChoices';
import { useSettledValue } from '../useSettledValue';
import { valuesAround } from '../valuesAround';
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
): { missing?: 'cluster' | 'namespace'; choices?: Choice[]; error?: Error } {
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
  const { data, error } = useChoices(
    missing ? undefined : { of, ...parents, kind, type, mode },
  );
  const choices = data && distinct(data, options);
  const isPrefilled = usePrefilled(field, parents);

  let value = field.formData;
  if (choices && !isPrefilled && !choices.some(each => each.value === value)) {
    value = undefined;
  }
  if (field.required && choices?.length === 1) {
    value ??= choices[0].value;
  }
  useSettledValue(field, value);

  return { missing, choices, error };
}

/** Host volumes on several nodes share a name, and volumes in several regions an id. */
function distinct(choices: Choice[], options: PickerOptions): Choice[] {
  const byValue = new Map<string, Choice>();
  for (const choice of choices) {
    const value =
      options.value === 'name' ? (choice.name ?? choice.value) : choice.value;
    const twin = byValue.get(value);
    const differs = twin && twin.capacityBytes !== choice.capacityBytes;
    byValue.set(value, differs ? { value } : { ...choice, value });
  }
  return [...byValue.values()];
}
