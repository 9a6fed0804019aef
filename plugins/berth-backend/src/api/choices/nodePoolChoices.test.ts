import { nodePoolChoices } from './nodePoolChoices';

describe('nodePoolChoices', () => {
  it.each([
    [true, { value: 'gpu', nodeCount: 1, exclusive: true }],
    [false, { value: 'gpu' }],
  ])("tell a pool's state only if it may be read (%s)", (readable, choice) => {
    const resource = {
      type: 'kubernetes-node-pool',
      nodes: [{}],
      othersKeptOff: { state: 'enforced' },
    };
    const chooser = {
      isWritable: () => true,
      belongsTo: () => true,
      options: {
        config: { kubernetes: [{ name: 'tap', nodePools: [{ name: 'gpu' }] }] },
        inventory: { find: () => ({ resource }) },
        scope: { allows: () => readable },
      },
    };
    expect(nodePoolChoices({ cluster: 'tap' }, chooser)).toEqual([choice]);
  });
});
