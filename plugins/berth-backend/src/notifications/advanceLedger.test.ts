import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { advanceLedger } from './advanceLedger';
import { HEADLINES } from './headlines';

const CRITICAL = [{ code: 'nearly-full', severity: 'critical' }];
const observe = ({ state = 'ok', problems = [], unjudged, ...fields }) => ({
  status: { state, problems },
  records: new Map([
    [
      'data',
      {
        unjudged,
        resource: { entityRef: 'data', owner: 'a', findings: [], ...fields },
      },
    ],
  ]),
});
const statesAfter = (...observations) =>
  observations
    .reduce((ledger, each) => advanceLedger(ledger, observe(each), 2), {
      entries: [],
      scopes: {},
    })
    .entries.map(({ state }) => state);

describe('advanceLedger', () => {
  const lacking = { state: 'degraded', problems: ['a right is missing'] };

  it.each([
    ['stale data', { stale: true }],
    ['a rule without data', { unjudged: ['nearly-full'] }],
    ['a new problem', lacking],
    ['an unread cluster', { state: 'not-read-yet' }],
    ['an unreachable cluster', { state: 'unreachable' }],
  ])('takes %s for no recovery', (_, blind) => {
    expect(statesAfter({ findings: CRITICAL }, blind, blind)).toEqual(['seen']);
  });

  it('resolves on a cluster that has lacked the same right all along', () => {
    expect(
      statesAfter({ ...lacking, findings: CRITICAL }, lacking, lacking),
    ).toEqual([]);
  });

  it('takes no finding from stale data', () => {
    expect(statesAfter({ stale: true, findings: CRITICAL })).toEqual([]);
  });

  it('makes due what only one of two replicas sees', () => {
    expect(
      statesAfter({ findings: CRITICAL }, {}, { findings: CRITICAL }),
    ).toEqual(['due']);
  });
});

it('has a headline for each rule that can be critical', () => {
  const folder = join(__dirname, '../findings');
  const codes = readdirSync(folder, { recursive: true })
    .filter(file => /\/[^.]+\.ts$/.test(file))
    .map(file => readFileSync(join(folder, file), 'utf8'))
    .filter(source => source.includes("'critical'"))
    .map(source => /code(?::| =) '(.+)'/.exec(source)[1]);
  expect(Object.keys(HEADLINES).sort()).toEqual(codes.sort());
});
