import { z } from 'zod/v3';
import { ReadScope } from '../access/Access';
import { Inventory } from '../inventory/Inventory';

/** An entry of Backstage's actions registry that only reads. The registry takes Zod 3. */
export interface ReadAction<
  Input extends z.AnyZodObject = z.AnyZodObject,
  Output extends z.AnyZodObject = z.AnyZodObject,
> {
  name: string;
  title: string;
  /** Tells an assistant when to call it. */
  description: string;
  /** Left out of a portal that has only Kubernetes. */
  nomadOnly?: boolean;
  input: Input;
  /** Also an allow-list: the registry drops every field that this does not name. */
  output: Output;
  answer(
    input: z.output<Input>,
    viewer: { inventory: Inventory; scope: ReadScope },
  ): z.input<Output>;
}

/** Infers the types of input and output from their schemas. */
export function readAction<
  Input extends z.AnyZodObject,
  Output extends z.AnyZodObject,
>(action: ReadAction<Input, Output>): ReadAction {
  return action;
}
