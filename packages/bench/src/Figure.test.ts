import { formatFigure, misses, ratio } from './Figure';
import { p95 } from './timing';

describe('a figure', () => {
  it('says whether it meets its target', () => {
    const times = { berth: 1500, baseline: 900 };
    expect(formatFigure(ratio('Work', times, 2))).toBe(
      'Work: 1.67×, meets at most 2× (1.50 s against 900 ms)',
    );
    expect(formatFigure(ratio('Work', times, 1.5))).toContain('MISSES');
  });

  it('misses when nothing was sampled', () => {
    expect(misses(ratio('Work', { berth: p95([]), baseline: 1 }, 2))).toBe(
      true,
    );
  });

  it('takes the 95th percentile by rank', () => {
    expect(p95(Array.from({ length: 40 }, (_, index) => 40 - index))).toBe(38);
  });
});
