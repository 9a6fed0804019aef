import { textField } from './textField';

/** A region, datacenter, node class or node pool, in the characters that all four allow. */
export function nomadNameField() {
  return textField({
    longest: 63,
    form: /^[A-Za-z0-9][\w-]*$/,
    advice:
      'Use letters, digits, dashes and underscores, and start with a letter or digit.',
  });
}
