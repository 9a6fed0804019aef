import { ChoiceQuery } from '@berth/backstage-plugin-berth-common';
import { FieldDefinition } from '../FieldDefinition';
import { PickerOptions } from './usePicker';

export function pickerField(
  name: string,
  of: ChoiceQuery['of'],
  options: { [Name in keyof PickerOptions]?: true } = {},
): FieldDefinition {
  return {
    name,
    load: async () => {
      const { Picker } = await import('./Picker');
      return field => <Picker of={of} field={field} />;
    },
    schema: {
      output: z => z.string(),
      uiOptions: z =>
        z
          .object({
            kind: z
              .enum(['nomad', 'kubernetes'])
              .describe('Offer only clusters of this kind'),
            mode: z
              .enum(['apply', 'render'])
              .describe('With render, also offer what Berth may not write to'),
            type: z
              .enum([
                'nomad-csi-volume',
                'nomad-host-volume',
                'kubernetes-volume-claim',
              ])
              .describe('Offer only volumes of this type'),
            value: z
              .enum(['id', 'name'])
              .describe('With name, give a host volume’s name, not its UUID'),
          })
          .partial()
          .pick(options),
    },
  };
}
