import {
  FieldExtensionComponentProps,
  useTemplateSecrets,
} from '@backstage/plugin-scaffolder-react';
import {
  fieldsOf,
  FormSchema,
  withLabels,
} from '@berth/backstage-plugin-berth-common';
import { CheckOptions, formRequests } from './formRequests';

export type CheckProps = FieldExtensionComponentProps<unknown, CheckOptions>;

// A field is told only of its own step. Whoever reaches the last has passed all the others, which left their labels here.
const seenFields = new Map<string, FormSchema['properties']>();

/** The requests that the form's task would make, and a function that puts the form's labels in a message. */
export function useFormRequests({
  uiSchema,
  formContext,
  registry,
}: CheckProps) {
  const { secrets } = useTemplateSecrets();
  const options: CheckOptions = uiSchema['ui:options'] ?? {};
  const key = JSON.stringify(options);
  const stepFields = fieldsOf([registry.rootSchema as FormSchema]);
  const properties = { ...seenFields.get(key), ...stepFields };
  seenFields.set(key, properties);
  return {
    requests: formRequests(options, formContext?.formData ?? {}, secrets),
    stepFields,
    label: (message: string) => withLabels(message, [{ properties }]),
  };
}
