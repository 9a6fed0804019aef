import { renderRunner } from '../../__testUtils__/renderRunner';
import { renderCinderPlugin } from './renderCinderPlugin';

const { render } = renderRunner(renderCinderPlugin);

describe('berth:nomad:cinder-plugin:render', () => {
  it.each([
    'mirror.example.com:5000/cinder:v1.35.0',
    `cinder:v1.35.0@sha256:${'0'.repeat(64)}`,
  ])('puts the pinned image %s in both jobs', async image => {
    const { files } = await render({ image });
    expect(
      files
        .filter(({ content }) => content.includes(`"${image}"`))
        .map(({ path }) => path),
    ).toEqual([
      'cinder-east/controller.nomad.hcl',
      'cinder-east/node.nomad.hcl',
    ]);
  });

  it('gives the node job no cloud.conf by default', async () => {
    const { files } = await render({});
    const node = files.find(({ path }) => path.endsWith('node.nomad.hcl'));
    expect(node.content).not.toContain('cloud.conf');
  });

  it("refuses another group's name", async () => {
    await expect(render({ owner: 'team-b' })).rejects.toThrow(
      'Only members of group:default/team-b',
    );
  });

  it.each([
    ['image', { image: 'cinder' }],
    ['image', { image: 'cinder:latest' }],
    ['image', { image: 'cinder:v1.34' }],
    ['image', { image: 'cinder:v1.31.4' }],
    ['datacenters', { datacenters: [] }],
    ['datacenters[0]', { datacenters: ['*'] }],
    ['cloud', { cloud: '../east' }],
    ['password', { password: 'secret' }],
  ])('refuses an input for its %s: %j', async (field, changes) => {
    await expect(render(changes)).rejects.toThrow(`- ${field}: `);
  });
});
