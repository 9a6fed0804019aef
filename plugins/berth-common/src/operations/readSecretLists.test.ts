import { nomadJobCreateOperation } from '..';
import { readSecretLists } from './readSecretLists';

const read = given => readSecretLists(given, nomadJobCreateOperation);

describe('readSecretLists', () => {
  it('adds lines to the lists, as they were typed', () => {
    expect(
      read({
        env: [{ name: 'A', value: '1' }],
        envText: 'B= x=y \r\n\nC=\n',
        argsText: '-c\necho "a b"',
      }),
    ).toEqual({
      env: [
        { name: 'A', value: '1' },
        { name: 'B', value: ' x=y ' },
        { name: 'C', value: '' },
      ],
      args: ['-c', 'echo "a b"'],
    });
    expect(read({ envText: '', name: 'db' })).toEqual({ name: 'db' });
  });

  it('drops a Markdown fence around the lines', () => {
    expect(read({ envText: '```sh\nA=1\n```' })).toEqual({
      env: [{ name: 'A', value: '1' }],
    });
  });

  it.each(['hunter2', 'hunter/2=='])('refuses %s without quoting it', line => {
    expect(() => read({ envText: `A=1\n${line}` })).toThrow(
      /^envText: Write variable 2 as NAME=value, on one line.$/,
    );
  });
});
