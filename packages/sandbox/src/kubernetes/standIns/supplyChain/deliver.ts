import { NotAllowedError } from '@backstage/errors';
import { ApiClient } from '../../../ApiClient';
import { Recipe, storageOf, USER } from './storageOf';
import { paramsOf, Workload } from './Workload';

/** Applies a workload's claims, Deployment and Service, and stops at the first refusal, as kapp does. */
export async function deliver(
  workload: Workload,
  recipe: Recipe,
  api: ApiClient,
): Promise<void> {
  const { name, namespace, uid } = workload.metadata;
  const {
    image = `registry.example.com/built/${name}`,
    env,
    resources,
  } = workload.spec;
  const { serviceAccount = 'default', ports = [{ name: 'http', port: 8080 }] } =
    paramsOf(workload);
  const { claims, strategy, securityContext, volumes, volumeMounts } =
    storageOf(workload, recipe);
  const selector = { 'carto.run/workload-name': name };
  const labels = {
    ...workload.metadata.labels,
    ...selector,
    'app.kubernetes.io/component': 'run',
  };
  // Garbage collection stands in for kapp's deleting of the app.
  const ownerReferences = [
    { apiVersion: 'carto.run/v1alpha1', kind: 'Workload', name, uid },
  ];
  const metadata = { name, labels, ownerReferences };
  const core = `/api/v1/namespaces/${namespace}`;

  async function apply(
    collection: string,
    object: { metadata: { name: string; labels: object }; spec: object },
    change: object = object,
  ) {
    const path = `${collection}/${object.metadata.name}`;
    await ((await api.send('GET', path)).status === 404
      ? api.request('POST', collection, object)
      : api.request('PATCH', path, change));
  }

  const user = `system:serviceaccount:${namespace}:${serviceAccount}`;
  const resource = 'persistentvolumeclaims';
  const review = await api.request<{ status: { allowed: boolean } }>(
    'POST',
    '/apis/authorization.k8s.io/v1/subjectaccessreviews',
    {
      spec: {
        user,
        resourceAttributes: { namespace, resource, verb: 'create' },
      },
    },
  );
  if (!review.status.allowed) {
    throw new NotAllowedError(`${user} may not create ${resource}.`);
  }

  for (const claim of claims) {
    const annotations = {
      'berth/owner': workload.metadata.annotations?.['berth/owner'],
      'berth/resize': 'claim',
      'kapp.k14s.io/delete-strategy': 'orphan',
    };
    const size = { resources: { requests: { storage: claim.size } } };
    await apply(
      `${core}/persistentvolumeclaims`,
      {
        metadata: {
          name: claim.name,
          labels,
          ...(recipe === 'usual' ? { ownerReferences } : { annotations }),
        },
        spec: {
          accessModes: [claim.accessMode],
          storageClassName: claim.storageClass,
          ...size,
        },
      },
      // volumes-template sends its size every time. Berth's template keeps the claim's own.
      recipe === 'usual' ? { spec: size } : {},
    );
  }
  await apply(`/apis/apps/v1/namespaces/${namespace}/deployments`, {
    metadata,
    spec: {
      strategy: { type: strategy, rollingUpdate: null },
      selector: { matchLabels: selector },
      template: {
        metadata: { labels },
        spec: {
          serviceAccountName: serviceAccount,
          securityContext,
          containers: [
            {
              name: 'workload',
              image,
              env,
              resources,
              volumeMounts,
              securityContext: { runAsUser: USER },
            },
          ],
          volumes,
        },
      },
    },
  });
  await apply(`${core}/services`, {
    metadata,
    spec: {
      selector,
      ports: ports.map(port => ({
        name: port.name,
        port: port.port,
        targetPort: port.containerPort,
      })),
    },
  });
}
