import { screen } from '@testing-library/react';
import { mockBackend } from '../../__testUtils__/mockBackend';
import { field, listOf, renderForm } from '../__testUtils__/renderForm';

jest.setTimeout(60_000);
const backend = mockBackend();
const size = field('Size', 'BerthSize');
const box = (index = 0) =>
  screen.getAllByRole<HTMLInputElement>('textbox', { name: 'Size' })[index];

describe('BerthSize', () => {
  it('shows how it read the value, beside the size of the chosen volume', async () => {
    backend.list(
      'choices',
      { value: 'other', capacityBytes: 2 ** 30 },
      { value: 'orders', capacityBytes: 2 ** 31 },
    );
    const form = renderForm([{ properties: { size } }], {
      cluster: 'east',
      namespace: 'shop',
      id: 'orders',
    });
    await form.type('Size', '5 GB');
    await screen.findByText(/^5 GB: 5\D000\D000\D000 bytes, 4.66 GiB$/);
    await screen.findByText('Present size: 2 GiB');

    await form.type('Size', '1Gi');
    expect(box().validationMessage).toMatch(/never shrinks/);
    await form.type('Size', '5 GB');
    expect((await form.submit()).values.size).toBe('5 GB');
  });

  it.each([
    ['alone', { size }, {}, 0],
    [
      'in an array item',
      { volumes: listOf({ path: { type: 'string' }, size }) },
      { volumes: [{ path: '/data', size: '1Gi' }, {}] },
      1,
    ],
  ])('blocks the step on a bad size %s', async (_, properties, linked, at) => {
    const form = renderForm([{ properties }], linked);
    await form.type('Size', '500m', at);
    await screen.findByText(/thousandths of a byte/);
    const submitted = jest.fn();
    box(at).form?.addEventListener('submit', submitted);
    await form.press('Review');
    expect(box(at).validationMessage).toMatch(/thousandths of a byte/);
    expect(submitted).not.toHaveBeenCalled();
    expect(screen.queryByText('Create')).not.toBeInTheDocument();

    await form.type('Size', '500Mi', at);
    expect(box(at)).toBeValid();
    expect(JSON.stringify((await form.submit()).values)).toContain('500Mi');
  });
});
