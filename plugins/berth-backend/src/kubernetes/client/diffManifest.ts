import { ANNOTATION_OWNER } from '@berth/backstage-plugin-berth-common';
import { Check } from '@berth/backstage-plugin-berth-node';
import { LABEL_MANAGED } from './managedMetadata';
import { describeManifest, Manifest } from './Manifest';
import { parseQuantity } from './parseQuantity';
import { PROJECT_ANNOTATIONS } from './wellKnownNames';

// Not compared, so that a colleague can finish a project that someone else began.
const REQUESTER = `metadata.annotations.${PROJECT_ANNOTATIONS.requester}`;

// The fields that optional input sets. The server has no default for any of them.
const OPTIONAL_FIELD = new RegExp(
  `^(${[
    'metadata.labels.apps.tanzu.vmware.com/(has-tests|tap-ns)$',
    `metadata.annotations.${PROJECT_ANNOTATIONS.displayName}$`,
    `metadata.annotations.${PROJECT_ANNOTATIONS.description}$`,
    'spec.(source|env|resources|serviceAccountName|serviceClaims|params)',
    'spec.template.spec.(serviceAccountName|securityContext.fsGroup$)',
    'spec.template.spec.containers.0.(args|env|resources)',
  ].join('|')})`,
);

// What the forms call the fields of Berth's objects. The first match counts.
const WORDS: Array<[RegExp, string]> = [
  [/\.env\b/, 'environment'],
  [/\.ports\b/, 'ports'],
  [/\.args\b/, 'arguments'],
  [/fsGroup/, 'file group'],
  [/pvSize|berthStorage|\.volume(s|Mounts)\b|\.strategy/, 'volumes'],
  [/serviceAccount/, 'service account'],
  [/serviceClaims/, 'service claims'],
  [/\.resources\b/, 'resources'],
  [/\.image$/, 'image'],
  [/^spec\.source/, 'Git repository'],
  [/^spec\.params/, 'volumes, ports or service account'],
  [
    /admins-and-quota/,
    'admins, quota, container defaults or network isolation',
  ],
  [/^subjects/, 'admins'],
  [/berth\/pool|node-selector|defaultTolerations/, 'node pool'],
  [/display-name/, 'display name'],
  [/description$/, 'description'],
];

/** How the object that a cluster has compares with the one that Berth would create. */
export type ManifestDiff =
  | { state: 'absent' }
  | { state: 'same' }
  /** With `fields`, Berth made it for the same owner, and only these differ. */
  | { state: 'conflict'; reason: string; fields?: string[] };

export interface StoredObject {
  metadata?: Partial<Manifest['metadata']> & {
    deletionTimestamp?: string;
    managedFields?: unknown[];
  };
}

/** Passes when the name is free, or the object was made by the same input. A render may also change an object of the same owner. */
export function nameAvailableCheck(
  name: string,
  manifest: Manifest,
  cluster: { inspect(manifest: Manifest): Promise<ManifestDiff> },
  mode: 'apply' | 'render' = 'apply',
): Check {
  return {
    name,
    optional: true,
    async run() {
      const diff = await cluster.inspect(manifest);
      if (diff.state === 'conflict') {
        return mode === 'render' && diff.fields
          ? {
              message: `${describeManifest(manifest)} exists, and these files change its ${diff.fields.join(', ')}.`,
            }
          : { failure: 'conflict', message: diff.reason };
      }
      const state =
        diff.state === 'absent'
          ? 'does not exist yet'
          : 'already matches this input';
      return { message: `${describeManifest(manifest)} ${state}.` };
    },
  };
}

/** A conflict's reason names fields, and never quotes the stored object, whose values may be secret. */
export function diffManifest(
  manifest: Manifest,
  stored: StoredObject | undefined,
): ManifestDiff {
  if (!stored) {
    return { state: 'absent' };
  }
  const conflict = (why: string) => ({
    state: 'conflict' as const,
    reason: `${describeManifest(manifest)} ${why}`,
  });
  const { labels, annotations, deletionTimestamp } = stored.metadata ?? {};
  if (
    labels?.[LABEL_MANAGED] !== 'true' ||
    annotations?.[ANNOTATION_OWNER] !==
      manifest.metadata.annotations?.[ANNOTATION_OWNER]
  ) {
    return conflict(
      'already exists, and Berth did not make it for this owner. Choose another name.',
    );
  }
  if (deletionTimestamp) {
    return conflict('is being deleted. Try again when it is gone.');
  }
  // The server normalizes quantities (1.5Gi as 1536Mi), so a quota or limit range is compared by its keys.
  const fields = differences(manifest, stored, '').filter(
    ({ path, absent }) =>
      path !== REQUESTER &&
      (absent || !/^spec\.(hard|limits\.\d+)\./.test(path)),
  );
  const paths = [
    ...fields.map(({ path }) => path),
    ...leftOut(manifest, stored),
  ];
  const named = [...new Set(paths.map(inWords))];
  return named.length === 0
    ? { state: 'same' }
    : {
        ...conflict(
          `exists, and differs from this input in its ${named.join(', ')}. To change it, use the button on its page. Otherwise choose another name.`,
        ),
        fields: named,
      };
}

function inWords(path: string): string {
  return WORDS.find(([pattern]) => pattern.test(path))?.[1] ?? path;
}

/** The optional fields that the stored object has, and this input leaves out or empties. */
function leftOut(manifest: Manifest, stored: StoredObject): string[] {
  const wanted = new Set(setPaths(manifest));
  const { managedFields } = stored.metadata ?? {};
  // Admission webhooks add resources, variables and more. No manager owns a field that they add.
  const isInjected = (path: string, field: string) => {
    const resource = /\.resources\.(\w+)\.(.+)/.exec(path)?.slice(1);
    return (
      managedFields &&
      field.startsWith('spec.') &&
      !hasField(managedFields, resource ?? field.split('.').slice(-1))
    );
  };
  return setPaths(stored).flatMap(path => {
    const field = OPTIONAL_FIELD.exec(path)?.[0];
    return field && !wanted.has(path) && !isInjected(path, field) ? field : [];
  });
}

/** Whether `managedFields` have these nested fields, at any depth. */
function hasField(tree: unknown, names: string[]): boolean {
  return (
    typeof tree === 'object' &&
    (Boolean(
      names.reduce((fields, name) => Object(fields)[`f:${name}`], tree),
    ) ||
      Object.values(tree ?? {}).some(child => hasField(child, names)))
  );
}

function setPaths(value: unknown, path = ''): string[] {
  if (typeof value === 'object') {
    return Object.entries(value ?? {}).flatMap(([key, child]) =>
      setPaths(child, path ? `${path}.${key}` : key),
    );
  }
  // An empty label still selects. Any other empty text is the same as none.
  const isEmpty = value === '' && !path.startsWith('metadata.labels.');
  return value === undefined || isEmpty ? [] : [path];
}

// Most fields that only the stored object has are the server's defaults, or others' additions.
function differences(
  wanted: unknown,
  stored: unknown,
  path: string,
): Array<{ path: string; absent: boolean }> {
  if (wanted === undefined || wanted === stored) {
    return [];
  }
  // The server normalizes sizes.
  if (
    /\.(requests|limits)\.(memory|storage)$/.test(path) &&
    parseQuantity(String(wanted)) === parseQuantity(String(stored))
  ) {
    return [];
  }
  if (
    typeof wanted !== 'object' ||
    typeof stored !== 'object' ||
    (Array.isArray(wanted) && wanted.length !== Object(stored).length)
  ) {
    return [{ path, absent: stored === undefined }];
  }
  return Object.entries(wanted ?? {}).flatMap(([key, value]) => {
    // An item's name, such as pvSize, says more than its position.
    const step = (Array.isArray(wanted) && value?.name) || key;
    return differences(
      value,
      Object(stored)[key],
      path ? `${path}.${step}` : step,
    );
  });
}
