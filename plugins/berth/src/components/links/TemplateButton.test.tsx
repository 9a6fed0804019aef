import { PageBlueprint } from '@backstage/frontend-plugin-api';
import { mockApis, renderTestApp } from '@backstage/frontend-test-utils';
import { screen } from '@testing-library/react';
import { berthPlugin } from '../../plugin';
import { Findings } from '../status/Findings';
import { finding } from '../../__testUtils__/resources';
import { scaffolderPlugin } from '../../__testUtils__/scaffolderPlugin';

const values = { id: 'a&b=#"c"', size: '20Gi' };

async function show(...plugins: Array<typeof scaffolderPlugin>) {
  const fix = {
    description: 'Expand it.',
    template: { name: 'expand-claim', values },
  };
  renderTestApp({
    features: [berthPlugin, ...plugins],
    extensions: [
      PageBlueprint.make({
        params: {
          path: '/',
          loader: async () => <Findings findings={[finding({ fix })]} />,
        },
      }),
    ],
    apis: [mockApis.discovery()],
  });
  await screen.findByText('Expand it.');
  return screen.queryByRole('link', { name: 'Fix with a template' });
}

describe('TemplateButton', () => {
  it("opens the scaffolder's form with the values intact", async () => {
    const url = new URL(
      ((await show(scaffolderPlugin)) as HTMLAnchorElement).href,
    );
    expect(url.pathname).toBe('/create/default/expand-claim');
    expect(JSON.parse(url.searchParams.get('formData')!)).toEqual(values);
  });

  it('is absent from a portal with no scaffolder', async () => {
    expect(await show()).toBeNull();
  });
});
