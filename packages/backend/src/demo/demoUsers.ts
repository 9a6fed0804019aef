/** The users of the demo sign-in, and the group of each. */
export const DEMO_USERS = new Map([
  ['developer', 'group:default/team-a'],
  ['visitor', 'group:default/team-b'],
  ['operator', 'group:default/platform'],
]);

/** Whether `scripts/start` runs the portal on the sandbox, and not on someone's own clusters. */
export function isOnSandbox(): boolean {
  return process.env.BERTH_SANDBOX === 'true';
}
