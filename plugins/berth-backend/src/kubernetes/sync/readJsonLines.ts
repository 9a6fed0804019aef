/** Yields each line of a streamed reply as JSON. A last line that was cut off is dropped. */
export async function* readJsonLines<Line>(
  response: Response,
): AsyncGenerator<Line> {
  const decoder = new TextDecoder();
  let rest = '';
  for await (const chunk of (response.body ??
    []) as AsyncIterable<Uint8Array>) {
    const lines = (rest + decoder.decode(chunk, { stream: true })).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines.filter(Boolean)) {
      yield JSON.parse(line);
    }
  }
}
