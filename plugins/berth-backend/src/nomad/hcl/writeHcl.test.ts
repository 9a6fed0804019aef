import { awkwardText } from '../jobs/__testUtils__/awkwardText';
import {
  block,
  comment,
  escapeTemplate,
  unescapeTemplate,
  writeHcl,
} from './writeHcl';

describe('writeHcl', () => {
  it('aligns attributes, sets items apart and leaves out what is absent', () => {
    expect(
      writeHcl(
        block(
          ['job', 'web'],
          { type: 'service', region: undefined, datacenters: ['a', 'b'] },
          false,
          comment('Two\nlines'),
          block('template', { data: { heredoc: 'a ${b}\n\n  EOT\n' } }),
          { meta: { map: { 'berth/owner': 'me' } } },
          block(['port', 'http']),
        ),
      ),
    ).toBe(`job "web" {
  type        = "service"
  datacenters = ["a", "b"]

  # Two
  # lines
  template {
    data = <<-EOT_
      a $\${b}

        EOT
    EOT_
  }

  meta = {
    "berth/owner" = "me"
  }

  port "http" {}
}
`);
  });

  it('refuses a name that is no identifier', () => {
    expect(() => writeHcl({ 'a = 1\nb': 2 })).toThrow('cannot name');
  });
});

describe('unescapeTemplate', () => {
  it('gives back any text that was escaped', () => {
    const texts = [...awkwardText(2000), '${"$"}', '$${"\\u0041"}'];
    expect(texts.map(escapeTemplate).map(unescapeTemplate)).toEqual(texts);
  });
});
