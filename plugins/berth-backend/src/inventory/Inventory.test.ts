import { Inventory } from './Inventory';

function follow(size) {
  const records = Array.from({ length: size }, (_, index) => ({
    resource: { entityRef: `resource:default/${index}`, owner: 'group:a/b' },
    consumers: [],
    dependsOn: [],
  }));
  const source = {
    name: 'prod',
    snapshot: jest.fn(() => ({ records, complete: [] })),
    run: async ({ onChange }) => Object.assign(source, { onChange }),
  };
  const inventory = new Inventory([source]);
  const listener = jest.fn();
  inventory.subscribe(listener);
  inventory.run(new AbortController().signal);
  inventory.views();
  return { source, inventory, listener };
}

describe('Inventory', () => {
  beforeEach(() => jest.useFakeTimers());
  afterEach(() => jest.useRealTimers());

  it("shows a small cluster's change at once", () => {
    const { source, inventory } = follow(10);
    source.onChange();
    inventory.views();
    expect(source.snapshot).toHaveBeenCalledTimes(2);
  });

  it('builds one view for a burst of changes in a large cluster, after a rest', () => {
    const { source, inventory, listener } = follow(2000);
    for (let change = 0; change < 9; change++) {
      jest.advanceTimersByTime(10);
      source.onChange();
      inventory.views();
    }
    expect(source.snapshot).toHaveBeenCalledTimes(1);

    jest.advanceTimersByTime(10);
    inventory.views();
    expect(listener).toHaveBeenCalledTimes(1);
    expect(source.snapshot).toHaveBeenCalledTimes(2);
  });
});
