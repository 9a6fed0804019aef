import { applyDiff } from './applyDiff';

const source = 'const a\nend\nconst b\nend';

describe('applyDiff', () => {
  it('changes the one place that fits, or the first below an anchor', () => {
    expect(applyDiff(source, '-const a\n+let a\n@@ const b\n+new\n end')).toBe(
      'let a\nend\nconst b\nnew\nend',
    );
  });

  it.each([
    ['+new\n end', 'Found 2 places for:\nend'],
    ['+new\n gone', 'Found 0 places for:\ngone'],
    ['@@ const c\n+new\n end', 'Found 0 places below "const c"'],
  ])('refuses %j', (diff, message) => {
    expect(() => applyDiff(source, diff)).toThrow(message);
  });
});
