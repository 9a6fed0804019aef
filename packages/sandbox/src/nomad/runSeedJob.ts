import { readFileSync } from 'node:fs';
import { ApiClient } from '../ApiClient';
import { seedPath } from '../locations';
import { waitFor } from '../waitFor';

interface Job {
  ID: string;
  Namespace: string;
  TaskGroups: { Count: number }[];
}

/** Submits a job from seed/nomad. */
export async function submitSeedJob(
  nomad: ApiClient,
  name: string,
  variables: Record<string, unknown> = {},
): Promise<Job> {
  const job = await nomad.request<Job>('POST', '/v1/jobs/parse', {
    JobHCL: readFileSync(seedPath('nomad', `${name}.nomad.hcl`), 'utf8'),
    Variables: Object.entries(variables)
      .map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`)
      .join(''),
    Canonicalize: true,
  });
  await nomad.request('POST', '/v1/jobs', { Job: job });
  return job;
}

/** Submits a job from seed/nomad and waits until all of it runs. */
export async function runSeedJob(
  nomad: ApiClient,
  name: string,
  variables?: Record<string, unknown>,
): Promise<void> {
  const job = await submitSeedJob(nomad, name, variables);
  const wanted = job.TaskGroups.reduce((sum, group) => sum + group.Count, 0);
  await waitFor(`the Nomad job ${job.ID} to run`, async () => {
    const allocations = await nomad.request<{ ClientStatus: string }[]>(
      'GET',
      `/v1/job/${job.ID}/allocations?namespace=${job.Namespace}`,
    );
    const running = allocations.filter(a => a.ClientStatus === 'running');
    return running.length >= wanted;
  });
}
