import { textField } from './textField';

/** A name as Kubernetes wants it for a namespace or a volume. */
export function dnsLabelField() {
  return textField({
    longest: 63,
    form: /^[a-z0-9]([a-z0-9-]*[a-z0-9])?$/,
    advice:
      'Use lower-case letters, digits and dashes, with no dash at either end.',
  });
}
