import { z } from 'zod/v3';
import { clusterField, textField } from '../fields';

/**
 * Where in Nomad an operation acts.
 *
 * @public
 */
export interface NomadPlace {
  cluster: string;
  region?: string;
  namespace: string;
}

/**
 * An existing Nomad volume.
 *
 * @public
 */
export interface NomadVolumeAddress extends NomadPlace {
  id: string;
}

/** Where in Nomad an operation acts. */
export function placeFields() {
  return {
    cluster: clusterField(),
    region: nameField()
      .optional()
      .describe('Needed when the cluster has several regions'),
    namespace: textField({
      longest: 128,
      form: /^[a-zA-Z0-9-]+$/,
      advice: 'Use letters, digits and dashes.',
    }).describe('The Nomad namespace'),
  };
}

/** The name of a region, datacenter, plugin or node pool. */
export function nameField() {
  return textField({
    longest: 128,
    form: /^\w[\w.-]*$/,
    advice: 'Use letters, digits, dots, dashes and underscores.',
  });
}

/** An id for a new volume. Nomad takes more, such as a slash, and then cannot read the volume. */
export function newVolumeIdField() {
  return textField({
    longest: 100,
    form: /^[a-zA-Z0-9][\w.-]*(\[\d+\])?$/,
    advice:
      'Use letters, digits, dots, dashes and underscores, and for a per_alloc volume an ending like [0].',
  });
}

export function existingVolumeIdField() {
  return textField({
    longest: 512,
    form: /^(?!\.\.?$)[^/\p{Control}]+$/u,
    advice:
      "Give the volume's id. Nomad's API cannot address one with a slash.",
  }).describe("The volume's id; for a dynamic host volume, its UUID");
}

/** The id of a disk or a snapshot in the storage system. */
export function externalIdField() {
  return textField({
    longest: 512,
    form: /^[\x21-\x7e]+$/,
    advice: 'Give the id as the storage system shows it, with no spaces.',
  });
}

export function accessModeField() {
  return z.enum([
    'single-node-writer',
    'single-node-reader-only',
    'multi-node-reader-only',
    'multi-node-single-writer',
    'multi-node-multi-writer',
  ]);
}

export function fsTypeField() {
  return textField({
    longest: 32,
    form: /^[\w.]+$/,
    advice: 'Name a file system, like ext4 or xfs.',
  }).describe('The file system, such as xfs');
}

export function mountFlagsField() {
  return z
    .array(
      textField({
        longest: 512,
        // Nomad passes an item on as it is, so one may hold several options, like hard,vers=4.1.
        form: /^(?!(.*,)?[^=,]*(pass|secret|token|key|cred)[^=,]*=)[\w.:=@/+-]+(,[\w.:=@/+-]+)*$/i,
        advice:
          'Give mount options like noatime or hard,vers=4.1, with no spaces, and no password or key: those are never inputs.',
      }),
    )
    .max(20, 'Use at most 20 flags.');
}

export function topologyField() {
  const text = textField({
    longest: 317,
    form: /^[\w./-]+$/,
    advice: 'Use letters, digits, dots, slashes and dashes.',
  });
  return z
    .record(text, text)
    .refine(
      segments => Object.keys(segments).length <= 10,
      'Use at most 10 segments.',
    )
    .describe(
      'The topology segments that a node must have, such as the zone of the disk',
    );
}
