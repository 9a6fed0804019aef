import { withLabels } from './withLabels';

const steps = [
  {
    properties: {
      size: { title: 'Size' },
      envText: { title: 'Environment' },
      quota: { title: 'Quota', properties: { cpu: { title: 'CPU' } } },
      volumes: {
        title: 'Volumes',
        items: { properties: { mountPath: { title: 'Mount path' } } },
      },
    },
  },
  {
    dependencies: {
      type: { oneOf: [{ properties: { fsType: { title: 'File system' } } }] },
    },
  },
];

it.each([
  ['size: Give a size.', 'Size: Give a size.'],
  [
    'Not valid:\n- size: No.\n- fsType: No.',
    'Not valid:\n- Size: No.\n- File system: No.',
  ],
  ['quota.cpu: No.', 'Quota > CPU: No.'],
  ['volumes[1].mountPath: No.', 'Volumes > item 2 > Mount path: No.'],
  ['env[0].name: No.', 'Environment, line 1: No.'],
  ['Leave out fsType.', 'Leave out "File system".'],
  ['Two have the same mountPath.', 'Two have the same "Mount path".'],
])('puts labels in %j', (message, expected) => {
  expect(withLabels(message, steps)).toBe(expected);
});

it.each([
  'colour: There is no such field.',
  'The size is over the quota.',
  'It cannot pull quota.example.com/fsType.',
  'Run it with --set=fsType.',
])('leaves %j as it is', message => {
  expect(withLabels(message, steps)).toBe(message);
});
