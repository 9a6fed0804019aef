import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import {
  createBackendPlugin,
  coreServices,
} from '@backstage/backend-plugin-api';
import {
  mockCredentials,
  startTestBackend,
  TestBackend,
} from '@backstage/backend-test-utils';
import { ConflictError } from '@backstage/errors';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import scaffolderPlugin from '@backstage/plugin-scaffolder-backend';
import { operationDefinitions } from '@berth/backstage-plugin-berth-common';
import { parse } from 'yaml';
import { scaffolderModuleBerth } from './module';

jest.setTimeout(120_000);

const folder = resolve(
  __dirname,
  '../../catalog-backend-module-berth/templates',
);
const templates = [
  'server-with-volumes',
  'restricted-project',
  'expand-claim',
  'tap-workload-type',
  'tkg-csi-resizer',
].map(name => parse(readFileSync(resolve(folder, `${name}.yaml`), 'utf8')));
const server = {
  apiVersion: 'backstage.io/v1alpha1',
  kind: 'Resource',
  metadata: { name: 'orders', namespace: 'default' },
};
const check = { name: 'size', status: 'not-checked', message: 'No right.' };
const operation = jest.fn();

// Stands in for Berth's backend, behind Backstage's real authentication and error replies.
const berthPlugin = createBackendPlugin({
  pluginId: 'berth',
  register: env =>
    env.registerInit({
      deps: { router: coreServices.httpRouter, auth: coreServices.httpAuth },
      async init({ router, auth }) {
        router.use((request, response, next) => {
          Promise.all([auth.credentials(request), json(request)])
            .then(([{ principal }, body]) =>
              operation.call(
                response,
                decodeURIComponent(request.path),
                body,
                principal,
              ),
            )
            .then(result => response.json(result), next);
        });
      },
    }),
});

let backend: TestBackend;
beforeAll(async () => {
  // Under Jest, fetch makes arrays in another realm, and the template engine refuses those.
  jest
    .spyOn(Response.prototype, 'json')
    .mockImplementation(async function parseHere(this: Response) {
      return JSON.parse(await this.text());
    });
  backend = await startTestBackend({
    features: [
      scaffolderPlugin,
      scaffolderModuleBerth,
      berthPlugin,
      catalogServiceMock.factory({ entities: [...templates, server] }),
    ],
  });
});
beforeEach(() => {
  operation.mockReset().mockReturnValue({ changed: true, checks: [check] });
});

async function scaffolder(path: string, body?: object) {
  const base = `http://localhost:${backend.server.port()}/api/scaffolder/v2`;
  const response = await fetch(`${base}/${path}`, {
    method: body ? 'POST' : 'GET',
    headers: {
      authorization: mockCredentials.user.header('user:default/developer'),
      'content-type': 'application/json',
    },
    body: JSON.stringify(body),
  });
  return response.json();
}

async function startTemplate(name: string, values: object, secrets?: object) {
  const task = await scaffolder('tasks', {
    templateRef: `template:default/${name}`,
    values,
    secrets,
  });
  expect(task).toEqual({ id: expect.any(String) });
  return task;
}

async function endOf(task: { id: string }) {
  for (;;) {
    const events = await scaffolder(`tasks/${task.id}/events`);
    const end = events.find((event: any) => event.type === 'completion');
    if (end) {
      return { ...end.body, id: task.id, log: JSON.stringify(events) };
    }
    await setTimeout(100);
  }
}

const runTemplate = (name: string, values: object, secrets?: object) =>
  startTemplate(name, values, secrets).then(endOf);

const dryRunSteps = (steps: object[], directoryContents: object[] = []) =>
  scaffolder('dry-run', {
    template: { ...templates[0], spec: { type: 'service', steps } },
    values: {},
    directoryContents,
  });

const names = { cluster: 'tap', name: 'orders', owner: 'group:default/shop' };
const workload = {
  ...names,
  namespace: 'shop',
  volumes: [{ mountPath: '/data', size: '5Gi' }],
};
const project = { ...names, nodePool: 'gpu' };

describe('the shipped templates', () => {
  const git = { url: 'https://git.example.com/a.git', branch: 'main' };
  const image = 'orders:1';
  const extras = { admins: [{ kind: 'User', name: 'a' }], quota: { pods: 3 } };

  it.each([
    ['server-with-volumes', { ...workload, image }, {}],
    ['server-with-volumes', { ...workload, image }, { git: {} }],
    ['server-with-volumes', { ...workload, git }, {}],
    ['restricted-project', project, {}],
    ['restricted-project', { ...project, ...extras }, {}],
  ])('%s sends its form as the user (%#)', async (name, input, leftovers) => {
    const task = await runTemplate(name, { ...input, ...leftovers });
    expect(task.error).toBeUndefined();
    expect(operation).toHaveBeenCalledWith(
      expect.stringMatching(/^\/v1\/operations\/berth:\w+:\w+:create$/),
      { input, dryRun: false },
      expect.objectContaining({ userEntityRef: 'user:default/developer' }),
    );
    expect(task.log).toContain('size (not-checked): No right.');
    const said =
      name === 'restricted-project' ? '`orders` was created' : check.message;
    expect(task.output.text).toMatchObject([
      { content: expect.stringContaining(said) },
    ]);
  });

  it.each([
    ['server-with-volumes', { ...workload, image }],
    ['restricted-project', project],
  ])('%s has a dry run', async (name, input) => {
    const task = await runTemplate(name, { ...input, dryRun: true });
    expect(operation.mock.calls[0][1]).toEqual({ input, dryRun: true });
    expect(task.output.text).toMatchObject([
      {
        title: 'Dry run passed',
        content: expect.stringContaining('\n- No right.'),
      },
    ]);
  });

  it("fail with the backend's own message", async () => {
    operation.mockRejectedValue(new ConflictError('Choose another name.'));
    const task = await runTemplate('restricted-project', project);
    expect(task.error).toEqual({
      name: 'ConflictError',
      message: 'Choose another name.',
    });
  });

  it("fail with the form's labels, and log no stack trace", async () => {
    operation.mockRejectedValue(new ConflictError('nodePool: It is full.'));
    const task = await runTemplate('restricted-project', project);
    expect(task.error.message).toBe('Node pool: It is full.');
    expect(task.log).toContain('Node pool: It is full.');
    expect(task.log).not.toMatch(/ at .*:\d+:\d+/);
  });

  it('fail, with a link, when what was stored does not work', async () => {
    operation.mockReturnValue({
      changed: true,
      checks: [
        check,
        { name: 'runs', status: 'failed', message: 'It crashes.' },
      ],
      entityRef: 'resource:default/orders',
    });
    const task = await runTemplate('server-with-volumes', {
      ...workload,
      image,
    });
    expect(task.error.message).toBe(
      'It crashes.\n\nThe change is stored in the cluster, and was not undone. [Open its page](/catalog/default/resource/orders)',
    );
  });

  it('refuse the mask that a retried task has in place of its secret', async () => {
    const task = await runTemplate('server-with-volumes', {
      ...workload,
      image,
      envText: '********',
    });
    expect(task.error.message).toMatch(/^Environment: .*type it again/);
    expect(operation).not.toHaveBeenCalled();
  });
});

describe.each(operationDefinitions)('the action $id', ({ id, examples }) => {
  it("has examples that fit its schema, and that the editor's dry run keeps dry", async () => {
    const actions = await scaffolder('actions');
    const action = actions.find((each: any) => each.id === id);
    for (const { example } of action.examples) {
      await dryRunSteps(parse(example).steps);
    }
    expect(operation.mock.calls.map(([, body]) => body)).toEqual(
      examples.map(({ input }) => ({ input, dryRun: true })),
    );
  });

  it('puts rendered files in the workspace', async () => {
    const files = [{ path: 'config/a.yaml', content: 'kind: A' }];
    operation.mockReturnValue({ changed: false, checks: [], files });
    const { directoryContents } = await dryRunSteps([
      { id: 'render', action: id, input: examples[0].input },
    ]);
    expect(directoryContents).toMatchObject([
      { path: 'config/a.yaml', base64Content: btoa('kind: A') },
    ]);
  });
});

it.each([
  ['passed', 'Expanded'],
  ['pending', 'Not finished'],
])('expand-claim shows a resize that is %s as "%s"', async (status, title) => {
  const input = { cluster: 'tap', namespace: 'shop', id: 'data', size: '5Gi' };
  const resize = { name: 'resize', status, message: 'How it ended.' };
  operation.mockReturnValue({ changed: true, checks: [check, resize] });
  const task = await runTemplate('expand-claim', input);
  expect(operation.mock.calls[0][1]).toEqual({ input, dryRun: false });
  expect(task.output.text).toMatchObject([{ title, content: resize.message }]);
});

it('expand-claim passes on that all replicas are meant', async () => {
  const input = {
    cluster: 'tap',
    namespace: 'shop',
    id: 'data-db-0',
    size: '5Gi',
    allReplicas: true,
  };
  operation.mockReturnValue({ changed: true, checks: [check] });
  await runTemplate('expand-claim', input);
  expect(operation.mock.calls[0][1]).toEqual({ input, dryRun: false });
});

describe('a task that gets no reply from the backend', () => {
  async function cancelled(values: object) {
    const called = new Promise(onCall =>
      operation.mockImplementation(() => new Promise(onCall)),
    );
    const task = await startTemplate('restricted-project', values);
    await called;
    await scaffolder(`tasks/${task.id}/cancel`, {});
    return endOf(task);
  }

  it('says that a cancelled change may have been carried out', async () => {
    const task = await cancelled(project);
    const warning = /cancelled.*may have been carried out.*To find out/;
    expect(task.error.message).toMatch(warning);
    expect(task.log).toMatch(warning);
  });

  it('says that a cancelled dry run changed nothing', async () => {
    const task = await cancelled({ ...project, dryRun: true });
    expect(task.error.message).toContain('Nothing was changed');
    expect(task.log).not.toContain('may have been');
  });

  it.each([
    ['a cut connection', response => response.socket.destroy()],
    ["a proxy's timeout", response => response.status(504).send('Timeout')],
  ])(
    'says that the change may have been carried out after %s',
    async (_, fail) => {
      operation.mockImplementation(function reply() {
        fail(this);
        return new Promise(() => {});
      });
      const task = await runTemplate('restricted-project', project);
      expect(task.error.message).toMatch(
        /may have been carried out.*To find out/,
      );
    },
  );

  it('says that the change was made if it is cancelled while it waits for the catalog', async () => {
    operation.mockReturnValue({
      changed: true,
      checks: [],
      entityRef: 'resource:default/a',
    });
    const { id } = await startTemplate('restricted-project', project);
    const log = async () =>
      JSON.stringify(await scaffolder(`tasks/${id}/events`));
    while (!(await log()).includes('Waiting for')) {
      await setTimeout(100);
    }
    await scaffolder(`tasks/${id}/cancel`, {});
    expect((await endOf({ id })).error.message).toContain(
      'after the change was made',
    );
  });
});

describe("a cluster's words", () => {
  const input = { cluster: 'tap', namespace: 'shop', id: 'data', size: '5Gi' };
  const message = 'Failed: [Renew](https://a.invalid) <img>\u001b\u202e\rnow';
  const asText = 'Failed: `[Renew](https://a.invalid)` `<img>` now';

  it('stay text in the output and the log', async () => {
    const resize = { name: 'resize', status: 'pending', message };
    operation.mockReturnValue({ changed: true, checks: [resize] });
    const task = await runTemplate('expand-claim', input);
    expect(task.output.text[0].content).toBe(asText);
    expect(task.log).toContain('[Renew](https://a.invalid) <img> now');
  });

  it('stay text in the error, which the task page shows as Markdown', async () => {
    operation.mockRejectedValue(new ConflictError(message));
    expect((await runTemplate('expand-claim', input)).error.message).toBe(
      asText,
    );
  });

  it('stay text in a failed check', async () => {
    const resize = { name: 'resize', status: 'failed', message };
    operation.mockReturnValue({ changed: false, checks: [resize] });
    expect((await runTemplate('expand-claim', input)).error.message).toBe(
      `${asText}\n\nThis run changed nothing.`,
    );
  });

  it('reach no shipped template unescaped', () => {
    for (const file of readdirSync(folder)) {
      const { output } = parse(
        readFileSync(resolve(folder, file), 'utf8'),
      ).spec;
      expect(JSON.stringify(output)).not.toContain('.message');
    }
  });
});

it.each(['tkg-csi-resizer', 'tap-workload-type'])(
  '%s shows its files, with an empty form',
  async name => {
    const files = [{ path: 'README.md', content: '```sh\nls\n```\n' }];
    operation.mockReturnValue({ changed: false, checks: [], files });
    const task = await runTemplate(name, {});
    expect(task.output.text[0].content).toContain(
      `\`\`\`\`md\n${files[0].content}\`\`\`\``,
    );
    expect(task.output.berthFiles).toEqual(files);
  },
);

describe('a secret file', () => {
  const action = 'berth:tap:workload-type:render';
  const tapValues = btoa('password: hunter2');
  const merged = 'password: hunter2\nmerged: true';
  const files = [
    { path: 'tap/role.yaml', content: 'kind: Role' },
    { path: 'tap-values.yaml', content: merged, secret: true },
  ];
  const pathsOf = ({ directoryContents }) =>
    directoryContents.map(({ path }) => path).sort();
  beforeEach(() =>
    operation.mockReturnValue({ changed: false, checks: [], files }),
  );

  it('reaches the backend from a secret field, and is nowhere in the task', async () => {
    const task = await runTemplate(
      'tap-workload-type',
      { tapValues: '***' },
      { tapValues },
    );
    expect(operation.mock.calls[0][1].input).toEqual({ tapValues });
    expect(task.output.text[0].content).toContain('kind: Role');
    expect(task.output.berthFiles).toEqual([files[0]]);
    const stored =
      task.log + JSON.stringify(await scaffolder(`tasks/${task.id}`));
    expect(stored).not.toContain('hunter2');
    expect(stored).not.toContain(tapValues);
  });

  it('is not put in the workspace', async () => {
    const result = await dryRunSteps([
      { id: 'a', action, input: { tapValues } },
    ]);
    expect(pathsOf(result)).toEqual(['tap/role.yaml']);
  });

  it('is changed where it lies, if it came from the workspace', async () => {
    const result = await dryRunSteps(
      [
        { id: 'a', action: 'fetch:plain', input: { url: './' } },
        { id: 'b', action, input: { tapValuesPath: 'values.yaml' } },
      ],
      [{ path: 'values.yaml', base64Content: tapValues }],
    );
    expect(operation.mock.calls[0][1].input).toEqual({ tapValues });
    expect(pathsOf(result)).toEqual(['tap/role.yaml', 'values.yaml']);
    expect(result.directoryContents).toContainEqual(
      expect.objectContaining({
        path: 'values.yaml',
        base64Content: btoa(merged),
      }),
    );
    expect(JSON.stringify(result.log)).not.toContain('hunter2');
  });

  it.each([
    ['../values.yaml', 'outside its parent'],
    ['absent.yaml', 'no such file'],
  ])('is not read from %s', async (tapValuesPath, reason) => {
    const result = await dryRunSteps([
      { id: 'a', action, input: { tapValuesPath } },
    ]);
    expect(JSON.stringify(result)).toContain(reason);
    expect(operation).not.toHaveBeenCalled();
  });
});
