import { ApiClient } from './ApiClient';
import { readConnection } from './readConnection';

/** A client for the sandbox's Nomad: the administrator's, or that of `token`. */
export function nomadClient(token?: string): ApiClient {
  const { nomad } = readConnection();
  return new ApiClient({ address: nomad.address, token: token ?? nomad.token });
}

/** A client for the sandbox's API server: the administrator's, or that of `token`. */
export function kubernetesClient(token?: string): ApiClient {
  const { url, caFile, ...admin } = readConnection().kubernetes;
  return new ApiClient({
    address: url,
    token: token ?? admin.token,
    tls: { caFile },
  });
}
