import fc from 'fast-check';
import { describeSize, formatSize, parseSize } from './sizes';

describe('parseSize', () => {
  it.each([
    ['5Gi', 5368709120, '5Gi'],
    ['5GiB', 5368709120, '5Gi'],
    ['5 gib', 5368709120, '5Gi'],
    [' 5Gi ', 5368709120, '5Gi'],
    ['５Gi', 5368709120, '5Gi'],
    ['5G', 5000000000, '5G'],
    ['5GB', 5000000000, '5G'],
    ['5 gb', 5000000000, '5G'],
    ['1.5Gi', 1610612736, '1.5Gi'],
    ['1,5 GiB', 1610612736, '1.5Gi'],
    ['.5Gi', 536870912, '0.5Gi'],
    ['500 mb', 500000000, '500M'],
    ['2000KB', 2000000, '2000k'],
    ['1.1Gi', 1181116007, '1181116007'],
  ])('reads %j', (text, bytes, quantity) => {
    expect(parseSize(text)).toEqual({ bytes, quantity });
  });

  it.each([
    ['5', /no unit/],
    ['500m', /Write 500Mi/],
    ['1,000 MB', /ambiguous comma/],
    ['0Gi', /between 1M and 1Pi/],
    ['-1Gi', /between 1M and 1Pi/],
    ['9999Ei', /between 1M and 1Pi/],
    ['', /not a size/],
    ['Gi', /not a size/],
    ['5 gigs', /not a size/],
    ['9'.repeat(100), /too long/],
  ])('refuses %j', (text, message) => {
    expect(() => parseSize(text)).toThrow(message);
  });

  it('reads what formatSize writes, to its two decimals', () => {
    fc.assert(
      fc.property(fc.integer({ min: 2 ** 20, max: 2 ** 49 }), bytes => {
        const read = parseSize(formatSize(bytes)).bytes;
        expect(Math.abs(read - bytes) / bytes).toBeLessThan(0.0051);
      }),
      { seed: 1 },
    );
  });
});

it.each([
  ['2G', '2 GB (1.86 GiB)'],
  ['1500M', '1.5 GB (1.4 GiB)'],
  ['1M', '1 MB (976.56 KiB)'],
  ['1T', '1 TB (931.32 GiB)'],
  ['2Gi', '2 GiB'],
  ['1.1Gi', '1.1 GiB'],
])('describeSize shows %s as %s', (asked, shown) => {
  expect(describeSize(parseSize(asked).bytes)).toBe(shown);
});
