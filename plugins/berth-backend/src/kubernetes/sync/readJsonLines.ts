/** Yields each line of a streamed reply as JSON. A last line that was cut off is dropped. */
export async function* readJsonLines<Line>(
  response: Response,
): AsyncGenerator<Line> {
  const reader = response.body?.getReader();
  const decoder = new TextDecoder();
  let rest = '';
  try {
    for (
      let read = await reader?.read();
      read?.value;
      read = await reader?.read()
    ) {
      const lines = (rest + decoder.decode(read.value, { stream: true })).split(
        '\n',
      );
      rest = lines.pop() ?? '';
      for (const line of lines.filter(Boolean)) {
        yield JSON.parse(line);
      }
    }
  } finally {
    // Not awaited: it never settles when an interceptor of fetch holds a clone of the reply.
    reader?.cancel().catch(() => {});
  }
}
