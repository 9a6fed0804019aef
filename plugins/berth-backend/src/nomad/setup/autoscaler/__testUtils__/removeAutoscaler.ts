import { eventually } from '../../../../__testUtils__/eventually';

/** Undoes the README of a rendered autoscaler whose pool and namespace have this name. */
export async function removeAutoscaler(admin, name) {
  const job = `autoscaler-${name}`;
  const policy = `${name}-${job}`;
  const tokens = await admin.request('GET', '/v1/acl/tokens');
  const paths = [
    `/v1/job/${job}?namespace=${name}&purge=true`,
    `/v1/var/nomad/jobs/${job}?namespace=${name}`,
    ...tokens
      .filter(({ Name }) => Name === policy)
      .map(({ AccessorID }) => `/v1/acl/token/${AccessorID}`),
    `/v1/acl/policy/${policy}`,
    `/v1/node/pool/${name}`,
  ];
  for (const path of paths) await admin.send('DELETE', path);
  await eventually(() => admin.request('DELETE', `/v1/namespace/${name}`));
}
