import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { countNodes } from '@berth/backstage-plugin-berth-common';
import {
  describeWith,
  startPrometheus,
  waitFor,
  withinSandbox,
} from '@berth/sandbox';
import { eventually } from '../../../__testUtils__/eventually';
import { followSource } from '../../../__testUtils__/followSource';
import { mockNomad } from '../../__testUtils__/mockNomad';
import { createNomadSource } from '../../source';
import { generatePools } from '../__testUtils__/generatePools';
import {
  autoscalerVersion,
  decideWithAutoscaler,
} from '../__testUtils__/realAutoscaler';

jest.setTimeout(300_000);

// By release and pool: the size that the real program chose, or null for no move.
// With BERTH_RECORD=1, the test on the real program rewrites its release's part.
const RECORDING = join(__dirname, '__fixtures__/decisions.json');
const recorded = JSON.parse(readFileSync(RECORDING, 'utf8'));
const pools = generatePools(20_261_230, 150);

const nomad = mockNomad();
let run;
let prometheusUrl;
beforeAll(async () => {
  run = await withinSandbox(async own => own);
  prometheusUrl = await startPrometheus(run, {});
  await waitFor(
    'Prometheus',
    async () => (await fetch(`${prometheusUrl}/-/ready`)).ok,
  );
});
afterAll(() => run.stop());

/** The pools as Berth shows them, from policy files, Nomad's API and Prometheus. */
async function followPools(version) {
  nomad.pageSize = Infinity;
  nomad.set(
    'nodes',
    pools.flatMap(pool => pool.nodes),
  );
  nomad.set(
    'allocations',
    pools.flatMap(pool => pool.allocations),
  );
  const policyFiles = pools.map(({ name, text }) => {
    const path = join(run.dir, `${name}.hcl`);
    writeFileSync(path, text);
    return { path, autoscalerVersion: version };
  });
  const berth = followSource({
    berth: { nomad: [{ ...nomad.config, policyFiles, prometheusUrl }] },
    createSource: createNomadSource,
  });
  try {
    return await eventually(() => {
      const shown = pools.map(({ name }) => berth.resource(name));
      expect(shown.every(pool => pool?.nodes && !pool.stale)).toBe(true);
      expect(JSON.stringify(shown)).not.toMatch(/under way|every namespace/);
      return shown;
    });
  } finally {
    await berth.stop();
  }
}

/** Each estimate equals the decision or is unknown with a reason, and at least `share` of them are not unknown. */
function expectAgreement(shown, decisions, share) {
  const known = shown.filter(({ estimate }) => estimate.count !== undefined);
  const wrong = known.flatMap(({ id, nodes, estimate }) =>
    estimate.count === (decisions[id] ?? countNodes(nodes))
      ? []
      : {
          estimate,
          decision: decisions[id],
          ...pools.find(({ name }) => name === id),
        },
  );
  expect(wrong).toEqual([]);
  for (const { estimate } of shown.filter(pool => !known.includes(pool))) {
    expect(estimate).toEqual({
      direction: 'unknown',
      reason: expect.stringMatching(/^[A-Z].{30,}\.$/),
    });
  }
  expect(known.length).toBeGreaterThanOrEqual(share * pools.length);
  for (const direction of ['up', 'down', 'none']) {
    const going = known.filter(
      ({ estimate }) => estimate.direction === direction,
    );
    expect(going.length).toBeGreaterThanOrEqual(5);
  }
}

describe("Berth's estimates, beside recorded decisions", () => {
  it.each(['0.5.0', '0.4.6'])('agree with autoscaler %s', async version => {
    expectAgreement(await followPools(version), recorded[version], 0.8);
  });

  it('agree with both when Berth is not told the release', async () => {
    const shown = await followPools(undefined);
    expectAgreement(shown, recorded['0.5.0'], 0.6);
    // A policy with an instant query cannot be meant for 0.4.6, which refuses the file.
    const forBoth = shown.filter(
      (_, index) => !pools[index].text.includes('instant'),
    );
    expectAgreement(forBoth, recorded['0.4.6'], 0.5);
  });
});

describeWith('nomad-autoscaler', 'os-nova')(
  "Berth's estimates, beside the real autoscaler",
  () => {
    it('agree with its decisions, which are the recorded ones', async () => {
      const version = autoscalerVersion();
      const decisions = await decideWithAutoscaler(pools, prometheusUrl);
      if (process.env.BERTH_RECORD) {
        recorded[version] = decisions;
        writeFileSync(RECORDING, `${JSON.stringify(recorded, null, 2)}\n`);
      }
      expectAgreement(await followPools(version), decisions, 0.8);
      expect(decisions).toEqual(recorded[version] ?? decisions);
    });
  },
);
