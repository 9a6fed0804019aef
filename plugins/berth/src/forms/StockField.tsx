import { FieldExtensionComponentProps } from '@backstage/plugin-scaffolder-react';
import { ScaffolderField } from '@backstage/plugin-scaffolder-react/alpha';
import { Text } from '@backstage/ui';
import { ReactNode } from 'react';
import styles from './StockField.module.css';
import { useValidity } from './useValidity';

export type TextFieldProps<Options = {}> = FieldExtensionComponentProps<
  string,
  Options
>;

export interface Note {
  text: string;
  color?: 'secondary' | 'warning' | 'danger';
}

/**
 * Draws a field with one of the form's own widgets, so that it matches its
 * neighbours in either of the scaffolder's themes, and adds notes below it.
 */
export function StockField(props: {
  field: TextFieldProps;
  widget: 'SelectWidget' | 'TextWidget' | 'TextareaWidget';
  options?: {
    enumOptions?: Array<{ value: string; label: string }>;
    rows?: number;
  };
  value: string | undefined;
  onChange(value: string | undefined): void;
  placeholder?: string;
  disabled?: boolean;
  /** Is shown first, and keeps the form on this step. */
  problem?: string;
  notes: Note[];
  children?: ReactNode;
}) {
  const { field, problem } = props;
  const validity = useValidity(problem);
  const notes: Note[] = problem
    ? [{ text: problem, color: 'danger' }, ...props.notes]
    : props.notes;
  const { schema, uiSchema, registry, required, rawErrors } = field;
  const Widget = registry.widgets[props.widget];
  const placeholder = props.placeholder ?? uiSchema['ui:placeholder'];

  return (
    <ScaffolderField
      rawDescription={uiSchema['ui:description'] ?? schema.description}
      rawErrors={rawErrors}
      required={required}
    >
      <div ref={validity} className={styles.widget}>
        <Widget
          id={field.idSchema.$id}
          name={field.name}
          label={uiSchema['ui:title'] ?? schema.title ?? field.name}
          // A select with no default offers an empty choice, which only an optional field needs.
          schema={{ type: 'string', default: required ? '' : undefined }}
          options={{ ...props.options, placeholder }}
          value={props.value}
          placeholder={placeholder}
          required={required}
          disabled={field.disabled || props.disabled}
          readonly={field.readonly}
          autofocus={uiSchema['ui:autofocus']}
          rawErrors={rawErrors}
          registry={registry}
          onChange={value => props.onChange(value || undefined)}
          onBlur={field.onBlur}
          onFocus={field.onFocus}
        />
      </div>
      <div role="status" className={styles.notes}>
        {notes.map(({ text, color }) => (
          <Text key={text} as="div" variant="body-small" color={color}>
            {text}
          </Text>
        ))}
      </div>
      {props.children}
    </ScaffolderField>
  );
}
