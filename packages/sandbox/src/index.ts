/**
 * What tests need to work with a running sandbox.
 *
 * @packageDocumentation
 */
export { ApiClient, type TlsFiles } from './ApiClient';
export { kubernetesClient, nomadClient } from './clients';
export { kubectl, nomadCli } from './commandLines';
export { Cloud, type CloudFault, type CloudState } from './csi/Cloud';
export { startApiServer, type ApiServer } from './kubernetes/startApiServer';
export { fromSource, repoPath, sandboxDir } from './locations';
export { createNomadToken, type NomadToken } from './nomad/createNomadToken';
export { runCsiPlugin } from './nomad/runCsiPlugin';
export { startNomadAgent, type NomadAgent } from './nomad/startNomadAgent';
export { fetchDemoToken } from './portal/fetchDemoToken';
export { type Postgres } from './postgres/launchPostgres';
export { startPostgres } from './postgres/startPostgres';
export { freePort } from './process/freePort';
export { withinSandbox } from './process/withinSandbox';
export { readConnection, type Connection } from './readConnection';
export { waitFor } from './waitFor';
export { CHROMIUM_ARGUMENTS } from './checks/chromiumArguments';
export { ensureChromium } from './checks/ensureChromium';
export { runCommand } from './cli/runCommand';
export { buildApp } from './portal/buildApp';
export { waitForCatalog } from './portal/waitForCatalog';
export { listenConfig, portalConfig } from './portal/portalConfig';
export { startPortal } from './portal/startPortal';
export { Run } from './process/Run';
export { SandboxDirectory } from './SandboxDirectory';
export { startSandbox } from './startSandbox';
