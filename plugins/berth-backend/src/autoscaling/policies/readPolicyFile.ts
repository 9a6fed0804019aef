import { PolicyReading } from '../ScalingPolicy';
import { readPolicies } from './readPolicies';

/** Reads the cluster-scaling policies of one HCL or JSON file. */
export function readPolicyFile(file: {
  name: string;
  text: string;
}): PolicyReading {
  const reading = readPolicies([file]);
  // Someone listed this file on purpose, so silence would hide a wrong path.
  if (reading.policies.length + reading.unreadable.length === 0) {
    reading.unreadable.push({
      file: file.name,
      reason: 'The file has no scaling block of type cluster.',
    });
  }
  return reading;
}
