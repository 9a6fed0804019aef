import { ApiClient } from '../ApiClient';
import { waitFor } from '../waitFor';

/** Waits until a new server is usable, and returns its first management token. */
export async function bootstrapAcl(anonymous: ApiClient): Promise<string> {
  // The leader makes its signing key last, and refuses every node until then.
  await waitFor('Nomad to elect a leader', async () => {
    const { keys } = await anonymous.request<{ keys: unknown[] }>(
      'GET',
      '/.well-known/jwks.json',
    );
    return keys.length;
  });
  const { SecretID } = await anonymous.request<{ SecretID: string }>(
    'POST',
    '/v1/acl/bootstrap',
  );
  return SecretID;
}
