import { InputProblem } from '../OperationDefinition';

type Fields = Record<string, unknown>;

const LONGEST_CLAIM_NAME = 63;

/** The rules that span fields. The input is as it was sent, so any field may be of any type. */
export function checkWorkloadInput(input: Fields): InputProblem[] {
  const repeats = (
    list: string,
    key: string,
    valueOf = (item: Fields) => item[key],
  ) => {
    const values = itemsOf(input[list]).map(valueOf);
    return values.flatMap((value, index) => {
      const first = values.indexOf(value);
      return value !== undefined && first < index
        ? {
            field: `${list}[${index}].${key}`,
            message: `${list}[${first}] has the same ${key}. Give each its own.`,
          }
        : [];
    });
  };
  return [
    ...checkSource(input),
    ...checkDirectDelivery(input),
    ...checkClaimNames(input),
    ...repeats('volumes', 'name', ({ name = 'data' }) => name),
    ...repeats('volumes', 'mountPath', ({ mountPath }) =>
      textOf(mountPath)?.replace(/\/$/, ''),
    ),
    ...repeats('ports', 'port'),
    ...repeats(
      'ports',
      'name',
      ({ name, port }) =>
        name ?? (typeof port === 'number' ? `port-${port}` : undefined),
    ),
    ...repeats('env', 'name'),
    ...repeats('serviceClaims', 'name'),
  ];
}

function checkSource({ image, git }: Fields): InputProblem[] {
  const problems = [];
  if ((image === undefined) === (git === undefined)) {
    problems.push({ field: 'image', message: 'Give either image or git.' });
  }
  const revisions = ['branch', 'tag', 'commit'].filter(
    key => Object(git)[key] !== undefined,
  );
  if (git !== undefined && revisions.length !== 1) {
    problems.push({
      field: 'git',
      message: 'Give exactly one of branch, tag and commit.',
    });
  }
  return problems;
}

function checkDirectDelivery(input: Fields): InputProblem[] {
  const given = {
    git: input.git,
    hasTests: input.hasTests,
    serviceClaims: itemsOf(input.serviceClaims).length,
  };
  return Object.entries(given)
    .filter(([, value]) => value && input.delivery === 'direct')
    .map(([field]) => ({
      field,
      message:
        'This needs a supply chain. Leave it out, or leave out delivery: direct.',
    }));
}

function checkClaimNames({ name, volumes }: Fields): InputProblem[] {
  const room = LONGEST_CLAIM_NAME - `${textOf(name) ?? ''}-`.length;
  return itemsOf(volumes).flatMap((volume, index) =>
    (textOf(volume.name)?.length ?? -Infinity) > room
      ? {
          field: `volumes[${index}].name`,
          message: `The claim is named <workload>-<volume>, in at most ${LONGEST_CLAIM_NAME} characters. Shorten one of the two.`,
        }
      : [],
  );
}

// Longer lists are refused for their length, and comparing their items would take long.
function itemsOf(list: unknown): Fields[] {
  return Array.isArray(list) ? list.slice(0, 64).map(Object) : [];
}

function textOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}
