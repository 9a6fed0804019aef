import { fireEvent, screen } from '@testing-library/react';
import { HttpResponse } from 'msw';
import { mockBackend } from '../../__testUtils__/mockBackend';
import {
  component,
  renderForEntity,
} from '../../__testUtils__/renderForEntity';
import {
  cluster,
  csiVolume,
  finding,
  GIB,
  hostVolume,
  summary,
} from '../../__testUtils__/resources';
import { StoragePage } from './StoragePage';

const backend = mockBackend();
const row = (name: RegExp) => screen.findByRole('row', { name });
const group = (name: string) => screen.findByRole('group', { name });
const press = (name: string) =>
  fireEvent.click(screen.getByRole('button', { name }));

/** Opens the page on a list of two pages, and returns the queries that it sends. */
function open(search = '', totals = summary()) {
  const queries: Array<Record<string, string>> = [];
  backend.answer('volumes/summary', () => HttpResponse.json(totals));
  backend.answer('volumes', ({ request }) => {
    const query = Object.fromEntries(new URL(request.url).searchParams);
    queries.push(query);
    if (query.search) {
      return HttpResponse.json({ items: [] });
    }
    return HttpResponse.json(
      query.cursor
        ? { items: [hostVolume()] }
        : { items: [csiVolume()], nextCursor: 'next' },
    );
  });
  renderForEntity(<StoragePage />, component, {
    initialRouteEntries: [`/${search}`],
  });
  return queries;
}

describe('StoragePage', () => {
  it('sums up, and counts no note as a problem', async () => {
    open();
    expect(await group('Volumes that need attention')).toHaveTextContent(
      /attention11 critical$/,
    );
    expect(await group('Capacity')).toHaveTextContent(
      '30 GiB1 volume of unknown size',
    );
    expect(
      screen.getByText('team-a: 30 GiB, of which 10 GiB unused'),
    ).toBeInTheDocument();
  });

  it('counts, filters and pages the volumes that do not exist', async () => {
    backend.answer('findings', ({ request }) => {
      const query = new URL(request.url).searchParams;
      const name = query.get('cursor') ?? query.get('search') ?? 'any';
      return HttpResponse.json({
        items: [{ ...finding({ severity: 'critical' }), name }],
        nextCursor: query.has('cursor') ? undefined : 'second',
      });
    });
    open('?search=first');
    await screen.findByText('first');
    await screen.findByText('2 critical');
    press('Next');
    expect(await screen.findByText('second')).toBeInTheDocument();
  });

  it('does not say that nothing is unused while volumes are stale', async () => {
    open('', summary({ staleCount: 2, unusedCount: 0, unusedBytes: 0 }));
    expect(await group('Unused')).toHaveTextContent('Unknown');
    expect(await group('Volumes')).toHaveTextContent('2 are out of date');
  });

  it('puts the smallest owners in one row', async () => {
    const byOwner = [...'abcdefgh'].map(name => ({
      ...summary(),
      owner: `group:default/${name}`,
      capacityBytes: 2 * GIB,
      unusedBytes: GIB,
    }));
    open('', summary({ byOwner }));
    expect(
      await screen.findByText('3 others: 6 GiB, of which 3 GiB unused'),
    ).toBeInTheDocument();
  });

  it("sends the address's filters to the backend", async () => {
    const queries = open(
      '?owner=team-a&severity=critical&type=nomad-csi-volume&cluster=prod&finding=unused',
    );
    await row(/orders-data/);
    expect(queries[0]).toEqual({
      owner: 'group:default/team-a',
      severity: 'critical',
      type: 'nomad-csi-volume',
      cluster: 'prod',
      finding: 'unused',
      limit: '25',
    });
  });

  it('ignores what the backend would refuse', async () => {
    const queries = open(
      `?owner=:/&severity=dire&type=disk&cursor=x&limit=0&search=${'a'.repeat(300)}`,
    );
    await screen.findByText('No volumes match');
    expect(queries[0]).toEqual({ search: 'a'.repeat(200), limit: '25' });
  });

  it('pages both ways, and starts again when a filter changes', async () => {
    const queries = open();
    await row(/orders-data/);
    press('Next');
    await row(/logs/);
    press('Previous');
    await row(/orders-data/);
    press('Next');
    await row(/logs/);

    fireEvent.change(screen.getByRole('searchbox'), {
      target: { value: 'a&b' },
    });
    await screen.findByText('No volumes match');
    expect(queries).toContainEqual({ search: 'a&b', limit: '25' });

    press('Clear filters');
    await row(/orders-data/);
    expect(screen.getByRole('searchbox')).toHaveValue('');
  });

  it("shows a cluster's problems and missing rights", async () => {
    backend.list(
      'clusters',
      cluster({
        state: 'degraded',
        problems: ['Jobs cannot be listed.'],
        missingRights: [{ right: 'read-job', namespace: '*', region: 'west' }],
      }),
    );
    open();
    expect(await group('prod')).toHaveTextContent(
      /Partly readableJobs cannot be listed.Last read on .*1 missing rightread-job \(west, all namespaces\)/,
    );
  });
});
