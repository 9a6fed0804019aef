import { useEffect } from 'react';
import { TextFieldProps } from './StockField';

/** Brings a field to the value that it should have. */
export function useSettledValue(
  field: TextFieldProps,
  value: string | undefined,
): void {
  // After every render: when two fields change at once, the form keeps only the later change.
  useEffect(() => {
    if (field.formData !== value) {
      field.onChange(value);
    }
  });
}
