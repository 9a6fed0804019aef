import { z } from 'zod/v3';
import {
  clusterField,
  dnsLabelField,
  nomadNameField,
  ownerField,
  textField,
  targetPathField,
} from '../fields';
import { InputProblem, OperationDefinition } from '../OperationDefinition';
import { AutoscalerRenderInput } from './AutoscalerRenderInput';
import { openstackFields } from './openstackFields';
import { releaseFields } from './releaseFields';
import { scalingFields } from './scalingFields';

// A server's name, which becomes its host name, adds a random suffix.
const LONGEST_NAME = 40;

/**
 * Writes the files of an autoscaler for one pool of OpenStack servers.
 *
 * @public
 */
export const autoscalerRenderOperation: OperationDefinition<AutoscalerRenderInput> =
  {
    id: 'berth:nomad:autoscaler:render',
    source: 'nomad',
    description:
      'Writes a Nomad Autoscaler job for a pool of OpenStack servers, with its policies and set-up files. It changes nothing in the cluster.',
    input: z
      .object({
        cluster: clusterField(),
        region: nomadNameField()
          .optional()
          .describe("The Nomad region; by default, the agent's"),
        namespace: dnsLabelField().describe("The autoscaler job's namespace"),
        owner: ownerField(),
        name: dnsLabelField()
          .refine(
            name => name.length <= LONGEST_NAME,
            `Use at most ${LONGEST_NAME} characters.`,
          )
          .describe("The pool's name, which also tags and names its servers"),
        datacenter: nomadNameField().describe(
          'The datacenter of the new clients and of the autoscaler',
        ),
        nodeClass: nomadNameField()
          .optional()
          .describe(
            "A class that only the new clients have; by default, the pool's name",
          ),
        nodePool: nomadNameField()
          .optional()
          .describe(
            "The new clients' Nomad node pool; by default, the pool's name",
          ),
        jobNodePool: nomadNameField()
          .default('default')
          .describe('The node pool on which the autoscaler itself runs'),
        nomadAddress: textField({
          longest: 255,
          form: /^https?:\/\/([\w.-]+|\[[\da-fA-F:]+\])(:\d{1,5})?$/,
          advice:
            'Give an address like https://nomad.example.com:4646, with no path or password.',
        }).describe('The address at which the autoscaler reaches Nomad'),
        clientCertificate: z
          .boolean()
          .default(true)
          .describe('Whether an https address asks for a client certificate'),
        ...scalingFields(),
        ...openstackFields(),
        ...releaseFields(),
        targetPath: targetPathField(),
      })
      .strict(),
    crossCheck,
    examples: [
      {
        description:
          'Write an autoscaler for up to five servers. Replace the zeros with the checksums',
        input: {
          cluster: 'prod',
          namespace: 'autoscaler',
          owner: 'group:default/platform',
          name: 'workers',
          datacenter: 'dc1',
          nomadAddress: 'https://nomad.example.com:4646',
          max: 5,
          image: 'nomad-client',
          flavor: 'm1.large',
          network: 'private',
          autoscalerChecksum: '0'.repeat(64),
          pluginChecksum: '0'.repeat(64),
        },
      },
    ],
  };

function crossCheck(input: Record<string, unknown>): InputProblem[] {
  const { min, max, name, nodePool = name, jobNodePool = 'default' } = input;
  const problems = [];
  if (typeof min === 'number' && typeof max === 'number' && max < min) {
    problems.push({ field: 'max', message: 'Make this at least min.' });
  }
  if (nodePool === 'default' || nodePool === 'all') {
    problems.push({
      field: 'nodePool',
      message: 'Nomad reserves the node pools default and all. Name another.',
    });
  }
  if (jobNodePool === nodePool || jobNodePool === 'all') {
    problems.push({
      field: 'jobNodePool',
      message:
        'The autoscaler must not run on servers that it removes. Name a pool without them.',
    });
  }
  return problems;
}
