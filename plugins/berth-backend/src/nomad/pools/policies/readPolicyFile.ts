import { HclError, readLabelledBlocks } from '../../hcl/HclBody';
import { TemplateDelimiters } from '../../hcl/maskTemplateActions';
import { parseHcl } from '../../hcl/parseHcl';
import { PolicyReading, ScalingPolicy } from '../../sync/ScalingPolicy';
import { readPolicy } from './readPolicy';

/** Reads the cluster-scaling policies of one HCL or JSON file. */
export function readPolicyFile(file: {
  name: string;
  text: string;
  autoscalerVersion?: string;
}): PolicyReading {
  const reading = readPolicies([file]);
  // Someone listed this file on purpose, so silence would hide a wrong path.
  if (reading.policies.length + reading.unreadable.length === 0) {
    reading.unreadable.push({
      file: file.name,
      reason: 'The file has no scaling block of type cluster.',
    });
  }
  return withVersion(reading, file.autoscalerVersion);
}

export function withVersion(
  { policies, unreadable }: PolicyReading,
  autoscalerVersion: string | undefined,
): PolicyReading {
  return {
    policies: policies.map(policy => ({ ...policy, autoscalerVersion })),
    unreadable,
  };
}

/** Anyone can submit a job, and each policy becomes an entity. */
const MOST_POLICIES = 100;

/** Reads files that share one set of policy names, such as those of a job. */
export function readPolicies(
  files: Array<{ name: string; text: string } & TemplateDelimiters>,
): PolicyReading {
  const policies = new Map<string, ScalingPolicy>();
  const unreadable: PolicyReading['unreadable'] = [];

  for (const { name: file, text, ...delimiters } of files) {
    const { body, faults } = parseHcl(text, {
      ...delimiters,
      recoverAt: 'scaling',
    });
    for (const { error, label } of faults) {
      unreadable.push({ file, name: label, reason: error.message });
    }
    if (body.incomplete) {
      unreadable.push({
        file,
        reason:
          'A template action may write policies that Berth cannot see; list the rendered file in policyFiles.',
      });
    }
    const conditional = new Set<string>();
    for (const block of readLabelledBlocks(body, 'scaling')) {
      try {
        const policy = readPolicy(block, file);
        if (!policy) continue;
        const { name } = policy;
        if (policies.has(name)) {
          // One may be in an `if` and the other in its `else`, so showing the first would be a guess.
          if (conditional.has(name)) {
            const unknownReason =
              'A template chooses between several policies of this name.';
            policies.set(name, { name, file, checks: [], unknownReason });
          }
          throw new HclError(
            block,
            'an earlier policy has the same name; rename one of them',
          );
        }
        policies.set(name, policy);
        if (block.conditional) conditional.add(name);
      } catch (error) {
        if (!(error instanceof HclError)) throw error;
        unreadable.push({ file, name: block.label, reason: error.message });
      }
    }
  }
  const kept = [...policies.values()];
  const [firstDropped] = kept.splice(MOST_POLICIES);
  unreadable.splice(MOST_POLICIES + 1);
  if (firstDropped) {
    unreadable.push({
      file: firstDropped.file,
      reason: `Berth reads only the first ${MOST_POLICIES} policies of a job or a file.`,
    });
  }
  // V8 keeps a whole string alive for as long as a slice of it lives. The round
  // trip copies every string, so the result does not hold on to the source.
  return JSON.parse(JSON.stringify({ policies: kept, unreadable }));
}
