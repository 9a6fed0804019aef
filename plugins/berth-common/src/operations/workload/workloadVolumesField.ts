import { z } from 'zod/v3';
import { dnsLabelField } from '../fields/dnsLabelField';
import { sizeField } from '../fields/sizeField';
import { textField } from '../fields/textField';
import { objectNameField } from './objectNameField';

export function workloadVolumesField() {
  const volume = z
    .object({
      mountPath: textField({
        longest: 255,
        form: /^(\/(?!\.\.?(\/|$))[^/:\s\p{C}]+)+\/?$/u,
        advice:
          'Give an absolute path below the root, like /var/lib/data, with no colon, space or "..".',
      }).describe('Where the container sees the volume'),
      size: sizeField().describe('The size with its unit, like 5Gi'),
      name: dnsLabelField()
        .default('data')
        .describe("The volume's name in the pod"),
      storageClass: objectNameField()
        .optional()
        .describe("The storage class; the cluster's default if left out"),
      accessMode: z
        .enum(['ReadWriteOnce', 'ReadWriteOncePod', 'ReadWriteMany'])
        .optional()
        .describe('ReadWriteOnce by default'),
    })
    .strict();
  return z
    .array(volume)
    .min(1, 'Give at least one volume.')
    .max(16, 'Give at most 16 volumes.');
}
