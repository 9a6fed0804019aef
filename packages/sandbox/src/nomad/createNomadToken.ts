import { randomUUID } from 'node:crypto';
import { ApiClient } from '../ApiClient';

export interface NomadToken {
  secret: string;
  /** Replaces the token's rights; the secret stays the same. */
  setPolicy(rules: string): Promise<void>;
}

/** Makes a token with a policy of its own, from that policy's HCL. */
export async function createNomadToken(
  admin: ApiClient,
  rules: string,
  name = `test-${randomUUID()}`,
): Promise<NomadToken> {
  const setPolicy = async (Rules: string) => {
    await admin.request('POST', `/v1/acl/policy/${name}`, {
      Name: name,
      Rules,
    });
  };
  await setPolicy(rules);
  const token = await admin.request<{ SecretID: string }>(
    'POST',
    '/v1/acl/token',
    { Name: name, Type: 'client', Policies: [name], Global: true },
  );
  return { secret: token.SecretID, setPolicy };
}
