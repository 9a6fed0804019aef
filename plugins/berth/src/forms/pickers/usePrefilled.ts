import { useFormDataFromQuery } from '@backstage/plugin-scaffolder-react/alpha';
import { TextFieldProps } from '../StockField';
import { valuesAround } from '../valuesAround';

/**
 * Whether the field's value came from the template or from the link to the
 * form, and the user has changed none of the parents that came with it.
 */
export function usePrefilled(
  field: TextFieldProps,
  parents: Record<string, string | undefined>,
): boolean {
  const [linkData] = useFormDataFromQuery();
  const linked = valuesAround(linkData, field.idSchema.$id);
  return (
    field.formData === (linked[field.name] ?? field.schema.default) &&
    Object.entries(parents).every(
      ([name, value]) => (linked[name] ?? value) === value,
    )
  );
}
