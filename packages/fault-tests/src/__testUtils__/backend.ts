// The program that the tests start, stop and kill.
import { flushCompileCache } from 'node:module';
import { createBackend } from '@backstage/backend-defaults';

const backend = createBackend();

backend.add(import('@backstage/plugin-catalog-backend'));
backend.add(import('@backstage/plugin-notifications-backend'));
backend.add(import('@berth/backstage-plugin-berth-backend'));
backend.add(import('@berth/backstage-plugin-catalog-backend-module-berth'));

backend.start().then(
  // Speeds up the next start. Node would do this on exit, which a killed process never reaches.
  flushCompileCache,
  error => {
    // Backstage would only log it, and stay up without ever being ready.
    console.error(error);
    process.exit(1);
  },
);
