// Runs before every test file. `startTestBackend` listens on every interface and has no
// option for that, while its mock sign-in admits anyone.
import { Server } from 'node:net';

const { listen } = Server.prototype;
beforeAll(() => {
  Server.prototype.listen = function onLoopback(...args) {
    return listen.apply(
      this,
      args[1] === '' ? args.with(1, '127.0.0.1') : args,
    );
  };
});
afterAll(() => {
  Server.prototype.listen = listen;
});
