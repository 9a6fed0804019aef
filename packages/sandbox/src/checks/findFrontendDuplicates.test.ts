import { findFrontendDuplicates } from './findFrontendDuplicates';

function lockfile(...packages: [string, string][]) {
  const entries = packages.map(
    ([name, version]) =>
      `"${name}@npm:^${version}":\n  version: ${version}\n  resolution: "${name}@npm:${version}"\n`,
  );
  return ['__metadata:\n  version: 8\n', ...entries].join('\n');
}

describe('findFrontendDuplicates', () => {
  it('names a frontend package that is there twice', () => {
    expect(
      findFrontendDuplicates(
        lockfile(
          ['@backstage/ui', '0.19.0'],
          ['@backstage/ui', '0.20.0'],
          ['@backstage/plugin-catalog', '2.1.0'],
        ),
      ),
    ).toEqual(['@backstage/ui (0.19.0, 0.20.0)']);
  });

  it("lets backend packages and other makers' packages repeat", () => {
    expect(
      findFrontendDuplicates(
        lockfile(
          ['@backstage/backend-defaults', '0.18.0'],
          ['@backstage/backend-defaults', '0.19.0'],
          ['zod', '3.25.0'],
          ['zod', '4.1.0'],
        ),
      ),
    ).toEqual([]);
  });
});
