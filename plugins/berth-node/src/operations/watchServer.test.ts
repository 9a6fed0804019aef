import { watchServer } from './watchServer';

// Jest's fake timers do not reach this module, so a wait moves their clock instead.
jest.mock('node:timers/promises', () => ({
  setTimeout: async milliseconds => jest.advanceTimersByTime(milliseconds),
}));

const running = (name = 'new') => ({
  version: 2,
  health: 'working',
  healthSummary: `Runs as ${name}.`,
  findings: [],
  instances: [{ name, state: 'running' }],
});
const crashing = (name = 'new') => ({
  ...running(name),
  health: 'failing',
  findings: [{ summary: 'It exits.', fix: { description: 'Read its log.' } }],
  instances: [{ name, state: 'failing', message: 'It exits.' }],
});
const FAILURE = 'shop does not run. It exits. Read its log.';

/** `seenAt` gives the server at a second after the write. It is asked for second -1 before the write. */
async function follow(seenAt, { grace = 300_000, restarts = true } = {}) {
  jest.setSystemTime(-1000);
  const afterWrite = watchServer(
    { id: 'shop' },
    { grace, findResource: () => seenAt(Date.now() / 1000) },
  );
  jest.setSystemTime(0);
  const check = await afterWrite({ version: 2, restarts });
  return { ...check, seconds: Date.now() / 1000 };
}
const from = (start, seen, before) => second =>
  second >= start ? seen : before;

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

describe('watchServer', () => {
  it.each([
    [300_000, 7],
    [6000, 3],
  ])(
    'with a grace of %i ms, believes by second %i that it runs',
    async (grace, seconds) => {
      expect(await follow(from(2, running()), { grace })).toEqual({
        name: 'start',
        status: 'passed',
        message: 'shop is running. Runs as new.',
        seconds,
      });
    },
  );

  it('does not believe a program that runs only for a moment', async () => {
    expect(
      await follow(second =>
        second < 3 ? from(0, running())(second) : crashing(),
      ),
    ).toMatchObject({ status: 'failed', message: FAILURE, seconds: 18 });
  });

  it('gives a failure time to pass', async () => {
    expect(
      await follow(second =>
        second < 10 ? from(0, crashing())(second) : running(),
      ),
    ).toMatchObject({ status: 'passed', seconds: 15 });
  });

  it('is not sure of a start at the last moment, and tells what came before', async () => {
    const seenAt = second =>
      second < 28 ? from(20, crashing())(second) : running();
    expect(await follow(seenAt)).toMatchObject({
      status: 'pending',
      message: expect.stringMatching(/only just started.*It exits/),
      seconds: 30,
    });
  });

  it.each([
    ['no server', undefined, 'does not see the change'],
    [
      'the old version',
      { ...running(), version: 1 },
      'does not see the change',
    ],
    ['the old instance', running('old'), 'does not see the new version run'],
    ['the old instance failing', crashing('old'), 'The old version fails'],
  ])('stays pending while it sees %s', async (_, seen, words) => {
    expect(await follow(() => seen)).toMatchObject({
      status: 'pending',
      message: expect.stringContaining(words),
      seconds: 30,
    });
  });

  it('accepts the old instance after a change that needs no restart', async () => {
    expect(
      await follow(() => running('old'), { restarts: false }),
    ).toMatchObject({ status: 'passed' });
  });

  it('fails when the new instance fails beside the old one', async () => {
    const both = {
      ...running('old'),
      instances: [...running('old').instances, ...crashing().instances],
    };
    expect(await follow(from(0, both, running('old')))).toMatchObject({
      status: 'failed',
      message: 'shop does not run. It exits.',
    });
  });

  it('fails when its pod is refused', async () => {
    const waitingConsumers = [
      {
        message: 'exceeded quota',
        steps: [{ name: 'create', state: 'current' }],
      },
    ];
    const seen = {
      ...running(),
      health: 'waiting',
      instances: [],
      waitingConsumers,
    };
    expect(await follow(() => seen)).toMatchObject({
      status: 'failed',
      message: 'shop does not run. Its pod is refused: "exceeded quota".',
    });
  });
});
