/** Fewer than the region's read slots, so that ten thousand details never starve a list. */
const WORKERS = 6;

/** Visits a few items at a time. After a failure it starts no more, and rejects once all have ended. */
export async function forEachConcurrently<Item>(
  items: Item[],
  visit: (item: Item) => Promise<unknown>,
): Promise<void> {
  const failures: unknown[] = [];
  let next = 0;
  const work = async () => {
    while (next < items.length && failures.length === 0) {
      await visit(items[next++]).catch(error => failures.push(error));
    }
  };
  await Promise.all(Array.from({ length: WORKERS }, work));
  if (failures.length > 0) {
    throw failures[0];
  }
}
