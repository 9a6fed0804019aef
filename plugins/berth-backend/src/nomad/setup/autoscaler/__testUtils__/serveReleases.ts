import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { findProgram } from '@berth/sandbox';

// Node cannot write archives. Neither is compressed, to save time.
const ZIP = `import sys, zipfile
with zipfile.ZipFile(sys.stdout.buffer, "w") as z: z.write(sys.argv[1], "nomad-autoscaler")`;
const TAR = `import gzip, sys, tarfile
with gzip.open(sys.stdout.buffer, "wb", 0) as g, tarfile.open(fileobj=g, mode="w|", dereference=True) as t: t.add(sys.argv[1], "os-nova")`;

/** Serves the programs on PATH on loopback, packed as their releases are. */
export async function serveReleases() {
  const [agent, plugin] = [
    [ZIP, 'nomad-autoscaler'],
    [TAR, 'os-nova'],
  ].map(([script, program]) =>
    execFileSync('python3', ['-c', script, findProgram(program)], {
      maxBuffer: Infinity,
    }),
  );
  const server = createServer(({ url }, response) =>
    response.end(url.includes('.zip') ? agent : plugin),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const sumOf = archive => createHash('sha256').update(archive).digest('hex');
  return {
    address: `http://127.0.0.1:${server.address().port}`,
    checksums: {
      autoscalerChecksum: sumOf(agent),
      pluginChecksum: sumOf(plugin),
    },
    stop: () => server.close().closeAllConnections(),
  };
}
