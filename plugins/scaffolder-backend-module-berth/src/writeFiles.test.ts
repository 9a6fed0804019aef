import { createMockDirectory } from '@backstage/backend-test-utils';
import { writeFiles } from './writeFiles';

const workspace = createMockDirectory();
const file = { path: 'config/workload.yaml', content: 'ours' };

describe('writing rendered files', () => {
  beforeEach(() => workspace.setContent({ 'catalog-info.yaml': 'theirs' }));

  it('can be repeated', async () => {
    await writeFiles(workspace.path, [file]);
    await writeFiles(workspace.path, [file]);
    expect(workspace.content()).toEqual({
      'catalog-info.yaml': 'theirs',
      config: { 'workload.yaml': 'ours' },
    });
  });

  it.each([
    ['catalog-info.yaml', 'ConflictError'],
    ['../outside.yaml', 'NotAllowedError'],
  ])('writes none when one is %s', async (path, name) => {
    await expect(
      writeFiles(workspace.path, [file, { path, content: 'ours' }]),
    ).rejects.toMatchObject({ name });
    expect(workspace.content()).toEqual({ 'catalog-info.yaml': 'theirs' });
  });
});
