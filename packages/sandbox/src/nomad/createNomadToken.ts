import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { ApiClient } from '../ApiClient';
import { repoPath } from '../locations';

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
  const setPolicy = (text: string) => applyPolicy(admin, name, text);
  await setPolicy(rules);
  return { secret: await createToken(admin, [name]), setPolicy };
}

/** Applies policies of deploy/nomad, and resolves to the secret of a token that has them. */
export async function createDeployedToken(
  admin: ApiClient,
  policies: string[],
): Promise<string> {
  for (const name of policies) {
    const file = repoPath(`deploy/nomad/${name}.policy.hcl`);
    await applyPolicy(admin, name, readFileSync(file, 'utf8'));
  }
  return createToken(admin, policies);
}

async function applyPolicy(admin: ApiClient, Name: string, Rules: string) {
  await admin.request('POST', `/v1/acl/policy/${Name}`, { Name, Rules });
}

async function createToken(admin: ApiClient, Policies: string[]) {
  const token = await admin.request<{ SecretID: string }>(
    'POST',
    '/v1/acl/token',
    { Name: Policies[0], Type: 'client', Policies, Global: true },
  );
  return token.SecretID;
}
