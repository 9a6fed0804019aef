// The program that the tests start, stop and kill.
import { createBackend } from '@backstage/backend-defaults';

const backend = createBackend();

backend.add(import('@backstage/plugin-catalog-backend'));
backend.add(import('@backstage/plugin-notifications-backend'));
backend.add(import('@berth/backstage-plugin-berth-backend'));
backend.add(import('@berth/backstage-plugin-catalog-backend-module-berth'));

// Backstage would only log the error, and stay up without ever being ready.
backend.start().catch(error => {
  console.error(error);
  process.exit(1);
});
