import { InputError, ResponseError } from '@backstage/errors';
import { readConnection } from '../readConnection';

export const DEMO_USERS = ['developer', 'visitor', 'operator'];

/** Signs a demo user in and returns the bearer token for the portal's routes. */
export async function fetchDemoToken(
  user: string,
  portal?: string,
): Promise<string> {
  if (!DEMO_USERS.includes(user)) {
    throw new InputError(`Name one of the users ${DEMO_USERS.join(', ')}.`);
  }
  const response = await fetch(
    `${portal ?? readConnection().portal}/api/auth/demo/refresh`,
    { headers: { 'x-berth-demo-user': user } },
  );
  if (!response.ok) {
    throw await ResponseError.fromResponse(response);
  }
  const session = (await response.json()) as {
    backstageIdentity: { token: string };
  };
  return session.backstageIdentity.token;
}
