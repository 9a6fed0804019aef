/** The part of JSON Schema that the reference reads. */
export interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  items?: Schema;
  anyOf?: Schema[];
  not?: Schema;
  enum?: unknown[];
  const?: unknown;
  default?: unknown;
  minimum?: number;
  maximum?: number;
  maxLength?: number;
  maxItems?: number;
  definitions?: Record<string, Schema>;
  /** The tags of a `config.d.ts`. */
  defaultValue?: unknown;
  visibility?: string;
  deepVisibility?: string;
}
