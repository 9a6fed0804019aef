import { screen } from '@testing-library/react';
import { HttpResponse } from 'msw';
import { mockBackend } from '../../__testUtils__/mockBackend';
import {
  component,
  renderForEntity,
} from '../../__testUtils__/renderForEntity';
import { finding, pool } from '../../__testUtils__/resources';
import { ComponentPoolsCard } from './ComponentPoolsCard';
import { PoolList } from './PoolList';

const backend = mockBackend();

describe('PoolList', () => {
  it("gives a pool's next move, worst finding and size", async () => {
    backend.list(
      'pools',
      pool({ findings: [finding({ summary: 'It is paused.' })] }),
    );
    renderForEntity(<PoolList />, component);
    expect(
      await screen.findByRole('row', { name: /workers/ }),
    ).toHaveTextContent(/would grow.*It is paused\.1min 1, max 8/);
  });

  it('does not hide a failure as "no pools"', async () => {
    backend.refuse('pools', 500, 'The catalog is away.');
    renderForEntity(<PoolList />, component);
    expect(await screen.findByRole('alert')).toHaveTextContent(
      'The catalog is away.',
    );
  });
});

describe('ComponentPoolsCard', () => {
  it('links the pools of this component', async () => {
    backend.answer('pools', ({ request }) =>
      HttpResponse.json({
        items:
          new URL(request.url).searchParams.get('entityRef') ===
          'component:default/orders-db'
            ? [pool()]
            : [],
        clusters: [],
      }),
    );
    renderForEntity(<ComponentPoolsCard />, component);
    expect(
      await screen.findByRole('link', { name: 'workers' }),
    ).toHaveAttribute('href', '/catalog/default/resource/workers-1a2b3c');
    expect(screen.getByText('1 node')).toBeVisible();
  });
});
