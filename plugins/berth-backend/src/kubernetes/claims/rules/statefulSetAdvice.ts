import { Fix, formatSize } from '@berth/backstage-plugin-berth-common';
import { shellCommand } from '@berth/backstage-plugin-berth-node';
import { kubectl } from '../../client/kubectl';
import { stemOf } from '../../sync/collections/controllers';
import { ClaimFacts } from '../ClaimFacts';
import { managerOfStatefulSet } from '../../change/managerOf';

type Facts = Pick<ClaimFacts, 'claim' | 'statefulSet'>;

const CANNOT_BE_EDITED =
  'The API server refuses to edit volumeClaimTemplates, so the StatefulSet has to be created again. --cascade=orphan keeps its pods running and keeps its claims, whatever its retention policy.';

// Each tool has a way round a refused update that deletes the pods, and with `whenDeleted: Delete` the claims.
const TOOLS = [
  {
    tool: 'the Flux',
    before: 'Suspend it',
    after: 'resume it',
    never: "Flux's force",
  },
  {
    tool: 'the Argo CD',
    before: 'Turn off its automated sync',
    after: 'sync it',
    never: 'the sync option Force',
  },
  { tool: 'the Helm', after: 'run helm upgrade', never: 'helm uninstall' },
  { tool: 'kapp', after: 'deploy it', never: 'a replacing update-strategy' },
];

/** A number of bytes as Kubernetes spells it, in the largest unit that is exact. */
export function quantityOf(bytes: number): string {
  const units = { Ti: 2 ** 40, Gi: 2 ** 30, G: 1e9, Mi: 2 ** 20, M: 1e6 };
  const [unit, factor] = Object.entries(units).find(
    ([, each]) => bytes % each === 0,
  ) ?? ['', 1];
  return `${bytes / factor}${unit}`;
}

/** What expanding a StatefulSet's claims to `bytes` leaves undone, as sentences that follow others. Empty if nothing. */
export function templateNote({ statefulSet }: Facts, bytes: number): string {
  const { name, templateBytes = 0 } = statefulSet ?? {};
  if (!name || templateBytes >= bytes) {
    return '';
  }
  const size = templateBytes ? formatSize(templateBytes) : 'the size';
  return ` New replicas of the StatefulSet ${name} still get ${size} from its volumeClaimTemplates, which cannot be edited. The claim's page shows how to create the set again with --cascade=orphan.`;
}

/** How to make `bytes` the size in the template of a StatefulSet's claim, without stopping a pod or losing a claim. */
export function templateProcedure(facts: Facts, bytes: number): Fix {
  const { claim, statefulSet } = facts;
  if (!statefulSet) {
    return { description: `No StatefulSet has a template for ${claim.name}.` };
  }
  const { name, marks, templates } = statefulSet;
  const size = quantityOf(bytes);
  const manager = managerOfStatefulSet(marks);
  const steps = TOOLS.find(({ tool }) => manager?.name.startsWith(tool));
  if (manager && steps) {
    const first = steps.before ? `${steps.before}, set` : 'Set';
    return {
      description: `${name} is deployed by ${manager.name}. ${first} the size to ${size} in ${manager.source}, run this command, and then ${steps.after} at once. ${CANNOT_BE_EDITED} Do not use ${steps.never} for this: it stops the pods, and can delete the claims.`,
      command: kubectl(
        claim,
        'delete',
        'statefulset',
        name,
        '--cascade=orphan',
      ),
    };
  }

  const index = templates.findIndex(({ stem }) => stem === stemOf(claim.name));
  const path = `/spec/volumeClaimTemplates/${index}/spec/resources/requests/storage`;
  const patch = JSON.stringify([{ op: 'replace', path, value: size }]);
  const edit = ['--dry-run=client', '--output=yaml', '--type=json'];
  const replace = ['replace', '--force', '--cascade=orphan', '--filename'];
  return {
    description: `${CANNOT_BE_EDITED} If an operator made the set, change the size in the operator's own resource instead. Otherwise run these commands, which save ${name} to a file with the size ${size}, and replace it from there. If it is deleted and then not created, run kubectl create on that file. Afterwards delete the file, and set the same size in any manifest that you keep.`,
    // A new file each time, so that a second attempt cannot overwrite the only copy.
    command: [
      `saved=$(${shellCommand('mktemp', `statefulset-${name}.XXXXXX`)})`,
      `${kubectl(claim, 'patch', 'statefulset', name, ...edit, '--patch', patch)} > "$saved"`,
      `${kubectl(claim, ...replace)} "$saved"`,
    ].join(' &&\n'),
  };
}
