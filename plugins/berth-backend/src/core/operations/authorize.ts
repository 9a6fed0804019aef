import {
  Caller,
  Operation,
  OperationContext,
} from '@berth/backstage-plugin-berth-node';
import { WritePermissions } from '../access/WritePermissions';

/**
 * Runs an operation's `authorize`, and resolves to its target only if the caller met every
 * requirement. So an operation that states none, forgets an `await` or swallows a refusal fails.
 */
export async function authorize(
  operation: Operation,
  input: unknown,
  context: OperationContext & { caller: WritePermissions },
): Promise<{ target: unknown; hasCheckedOwner: boolean }> {
  const permissions = context.caller;
  const required: Promise<void>[] = [];
  let hasCheckedOwner = false;
  const note = (requirement: Promise<void>) => {
    // It is awaited below. Until then a refusal must not count as unhandled.
    requirement.catch(() => {});
    required.push(requirement);
    return requirement;
  };
  const noteOwner = (requirement: Promise<void>) => {
    hasCheckedOwner = true;
    return note(requirement);
  };
  const caller: Caller = {
    ref: permissions.ref,
    belongsTo: anyOf => permissions.belongsTo(anyOf),
    mayRead: subject => permissions.mayRead(subject),
    require: requirement => noteOwner(permissions.require(requirement)),
    requireCreate: (subject, read) =>
      noteOwner(permissions.requireCreate(subject, read)),
    requirePermission: permission =>
      note(permissions.requirePermission(permission)),
  };

  const target = await operation.authorize(input, { ...context, caller });
  if (required.length === 0) {
    throw new Error(
      `The operation ${operation.definition.id} required nothing of its caller, so it was not run. Call caller.require or caller.requireCreate in its authorize.`,
    );
  }
  await Promise.all(required);
  return { target, hasCheckedOwner };
}
