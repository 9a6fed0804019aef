import { z } from 'zod/v3';
import { textField } from '../fields/textField';

const portNumber = () => z.number().int().min(1).max(65_535);

export function portsField() {
  const entry = z
    .object({
      port: portNumber().describe("The Service's port"),
      containerPort: portNumber()
        .optional()
        .describe('The port that the server listens on; the same by default'),
      // It names the container's port too, and those names are the stricter.
      name: textField({
        longest: 15,
        form: /^(?=.*[a-z])[a-z0-9]+(-[a-z0-9]+)*$/,
        advice:
          'Use lower-case letters, digits and single dashes, with at least one letter.',
      })
        .optional()
        .describe('port-<port> by default'),
    })
    .strict()
    .transform(({ port, containerPort = port, name = `port-${port}` }) => ({
      name,
      port,
      containerPort,
    }));
  return z.array(entry).max(16, 'Give at most 16 ports.');
}
