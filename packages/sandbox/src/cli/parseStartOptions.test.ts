import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchDir } from '../__testUtils__/scratchDir';
import { parseStartOptions } from './parseStartOptions';

describe('parseStartOptions', () => {
  const scratch = scratchDir();
  const withConfig = (yaml: string) => {
    const file = join(scratch(), 'own.yaml');
    writeFileSync(file, yaml);
    return parseStartOptions(['--config', file], { BERTH_PORT: '7100' });
  };

  it('takes the port from the config file, then BERTH_PORT, then 7007', () => {
    expect(withConfig('backend: { listen: { port: 7200 } }').port).toBe(7200);
    expect(withConfig('backend: { listen: ":7300" }').port).toBe(7300);
    expect(withConfig('berth: {}').port).toBe(7100);
    expect(parseStartOptions([], {}).port).toBe(7007);
  });

  it.each([
    [['--only', 'consul'], {}, '--only takes nomad or kubernetes'],
    [['--config', 'a.yaml', '--sandbox-only'], {}, 'without the sandbox'],
    [['--config', 'a.yaml', '--openstack'], {}, 'without the sandbox'],
    [['--config', 'missing.yaml'], {}, 'missing.yaml is not a readable YAML'],
    [['--verbose'], {}, "Unknown option '--verbose'"],
    [[], { BERTH_PORT: 'http' }, 'a number from 1 to 65535'],
    [[], { BERTH_PORT: '70000' }, 'a number from 1 to 65535'],
  ])('refuses %j with %j', (args, env, message) => {
    expect(() => parseStartOptions(args, env)).toThrow(message);
  });

  it('does not quote a broken config file, which may hold tokens', () => {
    expect(() => withConfig('token: "s3cret\n  : [')).toThrow(
      /^\S+own\.yaml is not a readable YAML file\.$/,
    );
  });
});
