import { z } from 'zod/v3';
import { sizeField } from '../fields/sizeField';
import { coresField } from './coresField';

const coresOf = (text: string) =>
  parseFloat(text) / (text.endsWith('m') ? 1000 : 1);

// The API server refuses these too, but only once the namespace exists.
const above = (field: string) => ({
  path: [field],
  message: 'The request may not be above the limit.',
});

export function limitRangeField() {
  return z
    .object({
      cpuRequest: coresField().optional().describe('Cores, like 100m'),
      cpuLimit: coresField().optional().describe('Cores, like 1'),
      memoryRequest: sizeField().optional().describe('A size, like 128Mi'),
      memoryLimit: sizeField().optional().describe('A size, like 1Gi'),
    })
    .strict()
    .refine(
      ({ cpuRequest, cpuLimit }) =>
        !(cpuRequest && cpuLimit && coresOf(cpuRequest) > coresOf(cpuLimit)),
      above('cpuRequest'),
    )
    .refine(
      ({ memoryRequest, memoryLimit }) =>
        !(
          memoryRequest &&
          memoryLimit &&
          memoryRequest.bytes > memoryLimit.bytes
        ),
      above('memoryRequest'),
    );
}
