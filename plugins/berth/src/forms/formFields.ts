import {
  FormField,
  FormFieldBlueprint,
} from '@backstage/plugin-scaffolder-react/alpha';

const pickers = () => import('./pickers/pickerFields');

const loaders: Record<string, () => Promise<FormField>> = {
  'cluster-picker': () => pickers().then(m => m.clusterPicker),
  'region-picker': () => pickers().then(m => m.regionPicker),
  'namespace-picker': () => pickers().then(m => m.namespacePicker),
  'plugin-picker': () => pickers().then(m => m.pluginPicker),
  'storage-class-picker': () => pickers().then(m => m.storageClassPicker),
  'volume-picker': () => pickers().then(m => m.volumePicker),
  'node-pool-picker': () => pickers().then(m => m.nodePoolPicker),
  size: () => import('./size/sizeField').then(m => m.sizeField),
  'secret-text': () =>
    import('./secret/secretTextField').then(m => m.secretTextField),
};

export const formFields = Object.entries(loaders).map(([name, field]) =>
  FormFieldBlueprint.make({ name, params: { field } }),
);
