const running = [];
afterAll(async () => {
  for (const each of running.reverse()) {
    await each.stop();
  }
}, 120_000);

/** Has what was started stopped after the file's tests, the latest first. */
export async function stopAfterAll(starting) {
  const started = await starting;
  running.push(started);
  return started;
}
