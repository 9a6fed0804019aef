import { createMockDirectory } from '@backstage/backend-test-utils';
import { findBrokenLinks } from './findBrokenLinks';
import { findDrift } from './findDrift';

const directory = createMockDirectory();

describe('findDrift', () => {
  it('finds what is outdated, missing or left over', () => {
    directory.setContent({
      'docs/guide.md': 'written',
      'docs/reference/same.md': 'new',
      'docs/reference/outdated.md': 'old',
      'plugins/a/report-gone.api.md': 'old',
    });
    const generated = new Map(
      ['same', 'outdated', 'missing'].map(name => [
        `docs/reference/${name}.md`,
        'new',
      ]),
    );
    expect(findDrift(directory.path, generated)).toEqual([
      { path: 'docs/reference/outdated.md', content: 'new' },
      { path: 'docs/reference/missing.md', content: 'new' },
      { path: 'plugins/a/report-gone.api.md' },
    ]);
  });
});

describe('findBrokenLinks', () => {
  it('follows files, folders, images and headings, but not addresses, code or packages', () => {
    directory.setContent({
      'README.md': `
# Top

[a](docs/a.md#the-berthnomad-key) [b](docs/a.md#again-1) [c](docs) [d](#top) [e](https://example.test/x) \`[f](none)\`

| [g](docs/a.md#gone) | ![h](gone.png) |
| - | - |
`,
      'docs/a.md':
        '# The `berth.nomad` key\n## Again\n## Again\n[i](../README.md) [j](README.md) [k](#top)',
      'node_modules/x/README.md': '[l](gone.md)',
    });
    expect(findBrokenLinks(directory.path)).toEqual([
      'README.md links to docs/a.md#gone, which does not exist.',
      'README.md links to gone.png, which does not exist.',
      'docs/a.md links to README.md, which does not exist.',
      'docs/a.md links to #top, which does not exist.',
    ]);
  });
});
