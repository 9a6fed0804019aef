import { FieldDefinition } from './FieldDefinition';
import { pickerField } from './pickers/pickerField';
import { secretTextField } from './secret/secretTextField';
import { sizeField } from './size/sizeField';

/** Every field, by the name of its extension. */
export const fieldDefinitions = {
  'cluster-picker': pickerField('BerthClusterPicker', 'cluster', {
    kind: true,
    mode: true,
  }),
  'region-picker': pickerField('BerthRegionPicker', 'region'),
  'namespace-picker': pickerField('BerthNamespacePicker', 'namespace', {
    mode: true,
  }),
  'plugin-picker': pickerField('BerthPluginPicker', 'plugin'),
  'storage-class-picker': pickerField(
    'BerthStorageClassPicker',
    'storageClass',
  ),
  'volume-picker': pickerField('BerthVolumePicker', 'volume', {
    type: true,
    value: true,
  }),
  'node-pool-picker': pickerField('BerthNodePoolPicker', 'nodePool', {
    mode: true,
  }),
  size: sizeField,
  'secret-text': secretTextField,
} satisfies Record<string, FieldDefinition>;
