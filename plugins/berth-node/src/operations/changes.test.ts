import { changeChecks, listChanges } from './changes';

describe('listChanges', () => {
  it.each([
    ['a', 'b', ['Value: from a to b.']],
    [undefined, 'b', ['Value: b, new.']],
    ['a', undefined, ['Value: removed.']],
    ['a', 'a', []],
    ['', undefined, []],
    [{ secret: 'a' }, { secret: 'a' }, []],
    [{ secret: 'a' }, { secret: 'b' }, ['Value: changed.']],
    [undefined, { secret: '' }, ['Value: added.']],
    [{ secret: 'a' }, undefined, ['Value: removed.']],
    [{ secret: 'a' }, 'b', ['Value: b.']],
    ['a', { secret: 'b' }, ['Value: changed.']],
  ])('describes %j becoming %j', (before, after, expected) => {
    expect(listChanges({ Value: before }, { Value: after })).toEqual(expected);
  });

  it('covers the names of both sides', () => {
    expect(listChanges({ Old: 'a' }, { New: 'b' })).toEqual([
      'Old: removed.',
      'New: b, new.',
    ]);
  });
});

describe('changeChecks', () => {
  it('says so when nothing changes', () => {
    expect(changeChecks([], 'shop').map(check => check.run())).toEqual([
      { message: 'shop already matches this input.' },
    ]);
  });
});
