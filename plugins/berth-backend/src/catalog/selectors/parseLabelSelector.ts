type Labels = Record<string, string>;
type Matcher = (labels: Labels) => boolean;

const LONGEST_SELECTOR = 4096;
const NAME = /^[a-z0-9]([\w.-]{0,61}[a-z0-9])?$/i;
const DNS_LABEL = /^[a-z0-9]([a-z0-9-]*[a-z0-9])?$/;
const INTEGER = /^\d+$/;
const REQUIREMENT =
  /^(?<not>! ?)?(?<key>[\w./-]+)(?: ?(?<operator>==?|!=|<|>) ?(?<value>[\w.-]*)| (?<set>in|notin) ?\((?<values>[^()]*)\))?$/;

/**
 * Reads a label selector as `kubectl --selector` does. Gives undefined for an invalid one,
 * and for an empty one, which to Kubernetes would mean everything.
 */
export function parseLabelSelector(text: string): Matcher | undefined {
  if (text.length > LONGEST_SELECTOR) {
    return undefined;
  }
  const matchers = text
    .replace(/[ \t\r\n]+/g, ' ')
    // A comma inside parentheses separates values.
    .split(/,(?![^()]*\))/)
    .map(requirement => parseRequirement(requirement.trim()));
  return matchers.every(matcher => matcher !== undefined)
    ? labels => matchers.every(matches => matches(labels))
    : undefined;
}

function parseRequirement(text: string): Matcher | undefined {
  const parts = REQUIREMENT.exec(text)?.groups;
  if (!parts || !isKey(parts.key)) {
    return undefined;
  }
  const { not, key } = parts;
  const operator = parts.operator ?? parts.set;
  const valueIn = (labels: Labels) =>
    Object.hasOwn(labels, key) ? labels[key] : undefined;
  if (!operator) {
    return labels => (valueIn(labels) === undefined) === Boolean(not);
  }

  const values = (parts.value ?? parts.values)
    .split(',')
    .map(value => value.trim());
  if (not || values.some(value => value !== '' && !NAME.test(value))) {
    return undefined;
  }
  if (operator === '<' || operator === '>') {
    const sign = operator === '<' ? -1 : 1;
    return INTEGER.test(values[0])
      ? labels =>
          INTEGER.test(valueIn(labels) ?? '') &&
          Math.sign(Number(valueIn(labels)) - Number(values[0])) === sign
      : undefined;
  }
  const wanted = operator !== '!=' && operator !== 'notin';
  return labels => values.some(value => value === valueIn(labels)) === wanted;
}

function isKey(key: string): boolean {
  const [name, prefix, ...more] = key.split('/').reverse();
  return (
    more.length === 0 &&
    NAME.test(name) &&
    (prefix === undefined ||
      (prefix.length <= 253 &&
        prefix.split('.').every(label => DNS_LABEL.test(label))))
  );
}
