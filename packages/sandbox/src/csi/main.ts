// The stand-in CSI plugin, one process for each datacenter.
import {
  handleUnaryCall,
  Server,
  ServerCredentials,
  ServiceDefinition,
} from '@grpc/grpc-js';
import { loadSync } from '@grpc/proto-loader';
import { Cloud } from './Cloud';
import { identityMethods } from './identityMethods';
import { nodeMethods } from './nodeMethods';
import { snapshotMethods } from './snapshotMethods';
import { volumeMethods } from './volumeMethods';

const {
  CLOUD_FILE,
  CSI_ENDPOINT,
  SERVER_ID,
  DRIVER = 'cinder',
  SEGMENTS,
} = process.env;
if (!CLOUD_FILE || !CSI_ENDPOINT || !SERVER_ID) {
  throw new Error('Set CLOUD_FILE, CSI_ENDPOINT and SERVER_ID.');
}

const cloud = new Cloud(CLOUD_FILE);
const methods: Record<string, (request: never) => unknown> = {
  ...identityMethods(cloud, DRIVER),
  ...volumeMethods(cloud),
  ...snapshotMethods(cloud),
  ...nodeMethods(cloud, SERVER_ID, SEGMENTS ? JSON.parse(SEGMENTS) : undefined),
};

function handler(name: string): handleUnaryCall<never, unknown> {
  return ({ request }, reply) => {
    try {
      // Nomad repeats these twice a minute, which would bury the other calls.
      if (!/Probe|Get/.test(name)) {
        cloud.record(name, request);
      }
      reply(null, methods[name](request) ?? {});
    } catch (error) {
      reply(error as Error);
    }
  };
}

const server = new Server();
const definitions = loadSync(require.resolve('./csi.proto'), {
  longs: Number,
  arrays: true,
});
for (const name of ['Identity', 'Controller', 'Node']) {
  const service = definitions[`csi.v1.${name}`] as ServiceDefinition;
  const handlers = Object.keys(service).map(key => [key, handler(key)]);
  server.addService(service, Object.fromEntries(handlers));
}

server.bindAsync(CSI_ENDPOINT, ServerCredentials.createInsecure(), error => {
  if (error) {
    throw error;
  }
});
