import { textField } from '../fields/textField';

/** The name of a Kubernetes object that may have dots, such as a storage class. */
export function objectNameField() {
  return textField({
    longest: 253,
    form: /^[a-z0-9]([a-z0-9-]*[a-z0-9])?(\.[a-z0-9]([a-z0-9-]*[a-z0-9])?)*$/,
    advice:
      'Use lower-case letters and digits, with dashes or dots between them.',
  });
}
