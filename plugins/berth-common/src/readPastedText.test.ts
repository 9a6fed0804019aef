import { readPastedText } from './readPastedText';

it.each(['```hcl\n  a = 1\n```', '\n~~~\n  a = 1\n~~~ \n'])(
  'drops the fence of %j',
  text => {
    expect(readPastedText(text)).toBe('  a = 1\n');
  },
);

it.each([
  '',
  ' a = 1 \r\n',
  '```',
  '```\na = 1',
  '```\na\n~~~',
  'a\n```\nb\n```',
])('leaves %j as it is', text => {
  expect(readPastedText(text)).toBe(text);
});
