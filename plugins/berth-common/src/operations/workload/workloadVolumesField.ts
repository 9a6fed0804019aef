import { z } from 'zod/v3';
import { dnsLabelField } from '../fields/dnsLabelField';
import { sizeField } from '../fields/sizeField';
import { textField } from '../fields/textField';

const RECIPE = 'The server-with-volumes type';

/** What the `pvSize` and `volumes` params cannot express is refused, so that nothing is dropped unseen. */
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
      storageClass: textField({
        longest: 253,
        form: /^default$/,
        advice: `${RECIPE} always uses the class "default". Leave this out.`,
      })
        .optional()
        .describe('Only "default" is supported'),
      accessMode: textField({
        longest: 32,
        form: /^ReadWriteOnce$/,
        advice: `${RECIPE} always uses ReadWriteOnce. Leave this out.`,
      })
        .optional()
        .describe('Only ReadWriteOnce is supported'),
    })
    .strict();
  return z
    .array(volume)
    .min(1, 'Give one volume.')
    .max(16, 'Give one volume.')
    .refine(
      // Not max(1), which the scaffolder would enforce first, without the reason.
      volumes => volumes.length < 2,
      `${RECIPE} makes a single claim. Give one volume.`,
    );
}
