import {
  coreServices,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import { startTestBackend } from '@backstage/backend-test-utils';
import catalog from '@backstage/plugin-catalog-backend';
import templateModel from '@backstage/plugin-catalog-backend-module-scaffolder-entity-model';
import scaffolder from '@backstage/plugin-scaffolder-backend';
import berth from '@berth/backstage-plugin-berth-backend';
import catalogModule from '@berth/backstage-plugin-catalog-backend-module-berth';
import scaffolderModule from '@berth/backstage-plugin-scaffolder-backend-module-berth';

function recordingLogger(lines, fields = {}) {
  const record = level => (message, meta) =>
    lines.push({ level, message, ...fields, ...meta });
  return {
    debug() {},
    info: record('info'),
    warn: record('warn'),
    error: record('error'),
    child: more => recordingLogger(lines, { ...fields, ...more }),
  };
}

describe('a portal with no config for Berth', () => {
  it('starts, and the plugin and both modules log one line between them', async () => {
    const lines = [];
    const backend = await startTestBackend({
      features: [
        catalog,
        templateModel,
        scaffolder,
        berth,
        catalogModule,
        scaffolderModule,
        createServiceFactory({
          service: coreServices.rootLogger,
          deps: {},
          factory: () => recordingLogger(lines),
        }),
      ],
    });
    const get = async path =>
      (
        await fetch(`http://127.0.0.1:${backend.server.port()}/api/${path}`)
      ).json();
    expect(await get('berth/v1/clusters')).toEqual({ items: [] });
    expect(await get('catalog/entities')).toEqual([]);
    await backend.stop();

    // Backstage's own lines about plugins, requests and actions name Berth too.
    const berths = lines
      .filter(line => /berth/i.test(JSON.stringify(line)))
      .filter(
        ({ type, message }) => !type && !/^Starting scaffolder/.test(message),
      );
    expect(berths).toEqual([
      {
        level: 'info',
        plugin: 'berth',
        message: expect.stringContaining(
          'under berth.nomad or berth.kubernetes',
        ),
      },
    ]);
    expect(lines.filter(({ level }) => level !== 'info')).toEqual([]);
  });
});
