import {
  CustomFieldValidator,
  makeFieldSchema,
} from '@backstage/plugin-scaffolder-react';
import { TextFieldProps } from './StockField';

/** A form field, for either frontend system. */
export interface FieldDefinition {
  /** What a template writes after `ui:field`. */
  name: string;
  schema: Parameters<typeof makeFieldSchema>[0];
  load(): Promise<(field: TextFieldProps) => JSX.Element>;
  validation?: CustomFieldValidator<string, {}>;
}
