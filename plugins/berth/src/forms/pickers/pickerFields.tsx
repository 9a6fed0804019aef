import { makeFieldSchema } from '@backstage/plugin-scaffolder-react';
import {
  createFormField,
  FormField,
} from '@backstage/plugin-scaffolder-react/alpha';
import { ChoiceQuery } from '@berth/backstage-plugin-berth-common';
import { Picker } from './Picker';
import { PickerOptions } from './usePicker';

function picker(
  name: string,
  of: ChoiceQuery['of'],
  options: { [Name in keyof PickerOptions]?: true } = {},
): FormField {
  return createFormField({
    name,
    component: field => <Picker of={of} field={field} />,
    schema: makeFieldSchema({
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
    }),
  });
}

export const clusterPicker = picker('BerthClusterPicker', 'cluster', {
  kind: true,
  mode: true,
});
export const regionPicker = picker('BerthRegionPicker', 'region');
export const namespacePicker = picker('BerthNamespacePicker', 'namespace', {
  mode: true,
});
export const pluginPicker = picker('BerthPluginPicker', 'plugin');
export const storageClassPicker = picker(
  'BerthStorageClassPicker',
  'storageClass',
);
export const volumePicker = picker('BerthVolumePicker', 'volume', {
  type: true,
  value: true,
});
export const nodePoolPicker = picker('BerthNodePoolPicker', 'nodePool', {
  mode: true,
});
