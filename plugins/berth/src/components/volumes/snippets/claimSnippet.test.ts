import { parse } from 'yaml';
import { claimSnippet } from './claimSnippet';

describe('claimSnippet', () => {
  it.each(['photos', 'no', '123', '1e3'])('keeps the name %s a string', id => {
    const { pod } = claimSnippet({ id, accessModes: ['ReadWriteOnce'] });
    expect(parse(pod, { version: '1.1' })).toEqual({
      volumes: [{ name: 'data', persistentVolumeClaim: { claimName: id } }],
    });
  });

  it('mounts a read-only claim read-only', () => {
    const { container } = claimSnippet({
      id: 'photos',
      accessModes: ['ReadOnlyMany'],
    });
    expect(parse(container).volumeMounts).toEqual([
      { name: 'data', mountPath: '/data', readOnly: true },
    ]);
  });
});
