import { screen } from '@testing-library/react';
import { field, renderForm } from '../__testUtils__/renderForm';

jest.setTimeout(60_000);
const properties = { spec: field('Spec', 'BerthSecretText') };
const TEXT = 'id = "orders"\npassword = "open sesame"\n';

describe('BerthSecretText', () => {
  it('puts the text, with its line breaks, into the secrets alone', async () => {
    const form = renderForm([{ required: ['spec'], properties }]);
    await form.type('Spec', TEXT);
    expect(await form.submit()).toEqual({
      values: { spec: '********' },
      secrets: { spec: TEXT },
    });
  });

  it('sends nothing once it is emptied', async () => {
    const form = renderForm([{ properties }]);
    await form.type('Spec', TEXT);
    await form.type('Spec', '');
    expect(await form.submit()).toEqual({ values: {}, secrets: {} });
  });

  describe('when the mask comes back without its secret', () => {
    async function startOver() {
      const form = renderForm([{ properties }], { spec: '********' });
      expect(await screen.findByText(/was not kept/)).toBeVisible();
      expect(screen.getByRole('textbox', { name: 'Spec' })).toBeInvalid();
      return form;
    }

    it('takes the text again', async () => {
      const form = await startOver();
      await form.type('Spec', TEXT);
      expect(await form.submit()).toEqual({
        values: { spec: '********' },
        secrets: { spec: TEXT },
      });
    });

    it('goes on without it if the user says so', async () => {
      const form = await startOver();
      await form.press('Go on without it');
      expect(await form.submit()).toEqual({ values: {}, secrets: {} });
    });
  });

  it('drops a value that came in the link', async () => {
    const form = renderForm([{ properties }], { spec: TEXT });
    expect(await form.submit()).toEqual({ values: {}, secrets: {} });
  });
});
