import { ConfigReader } from '@backstage/config';
import { assertSafeForDemo } from './demoSignInModule';

const check =
  (listen, enabled = true) =>
  () =>
    assertSafeForDemo(
      new ConfigReader({ backend: { listen }, permission: { enabled } }),
    );

describe('the demo sign-in', () => {
  it('loads on loopback', () => {
    expect(check({ host: '127.0.0.1' })).not.toThrow();
  });

  it.each([
    { host: '0.0.0.0' },
    { host: '127.0.0.1.example.com' },
    { port: 7007 },
  ])('does not load on %j', listen => {
    expect(check(listen)).toThrow('backend.listen.host');
  });

  it('does not load without the policy that limits it', () => {
    expect(check({ host: '127.0.0.1' }, false)).toThrow('permission.enabled');
  });
});
