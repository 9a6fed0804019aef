/**
 * What tests need to work with a running sandbox.
 *
 * @packageDocumentation
 */
export { ApiClient, type TlsFiles } from './ApiClient';
export { kubernetesClient, nomadClient } from './clients';
export { kubectl, nomadCli } from './commandLines';
export { Cloud, type CloudFault, type CloudState } from './csi/Cloud';
export { repoPath, sandboxDir } from './locations';
export { createNomadToken, type NomadToken } from './nomad/createNomadToken';
export { runCsiPlugin } from './nomad/runCsiPlugin';
export { startNomadAgent, type NomadAgent } from './nomad/startNomadAgent';
export { fetchDemoToken } from './portal/fetchDemoToken';
export { readConnection, type Connection } from './readConnection';
export { waitFor } from './waitFor';
