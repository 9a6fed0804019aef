import { z } from 'zod/v3';
import {
  clusterField,
  dnsLabelField,
  nomadNameField,
  ownerField,
  textField,
  targetPathField,
} from '../fields';
import { OperationDefinition } from '../OperationDefinition';

/**
 * The input of `berth:nomad:cinder-plugin:render`, once parsed.
 *
 * @public
 */
export interface CinderPluginRenderInput {
  cluster: string;
  region?: string;
  namespace: string;
  owner: string;
  cloud: string;
  datacenters: string[];
  controllerNodePool: string;
  image: string;
  openstackCa: boolean;
  ignoreVolumeZone: boolean;
  rescanOnResize?: boolean;
  targetPath?: string;
}

const LONGEST_CLOUD = 40;
const BEFORE_1_32 = /:v?1\.([12]?\d|3[01])\.\d+(-|@|$)/;

/**
 * Writes the jobs of Cinder's CSI plugin for one OpenStack cloud.
 *
 * @public
 */
export const cinderPluginRenderOperation: OperationDefinition<CinderPluginRenderInput> =
  {
    id: 'berth:nomad:cinder-plugin:render',
    source: 'nomad',
    description:
      "Writes the controller and node jobs of Cinder's CSI plugin for one OpenStack cloud. It changes nothing in the cluster.",
    input: z
      .object({
        cluster: clusterField(),
        region: nomadNameField()
          .optional()
          .describe("The Nomad region; by default, the agent's"),
        namespace: dnsLabelField().describe("The jobs' namespace"),
        owner: ownerField(),
        cloud: dnsLabelField()
          .refine(
            name => name.length <= LONGEST_CLOUD,
            `Use at most ${LONGEST_CLOUD} characters.`,
          )
          .describe(
            "A name that no other cloud has. The plugin's id is cinder-<cloud>",
          ),
        datacenters: z
          .array(nomadNameField())
          .min(1, "Name the datacenters of this cloud's servers.")
          .max(20, 'Name at most 20.')
          .describe(
            'The datacenters whose nodes are all servers of this cloud; no wildcards',
          ),
        controllerNodePool: nomadNameField()
          .default('default')
          .describe(
            "The controller's node pool. The node job runs in every pool",
          ),
        image: textField({
          longest: 255,
          form: /^[a-z0-9][\w.:/-]*(:v?\d+\.\d+\.\d+(-[\w.-]+)?|@sha256:[\da-f]{64})$/,
          advice:
            'Pin the image: end it in a full version, like :v1.34.1, or in @sha256: and a digest.',
        })
          .refine(
            image => !BEFORE_1_32.test(image),
            'Use v1.32.0 or later. Before that, every node needed the OpenStack login.',
          )
          .default('registry.k8s.io/provider-os/cinder-csi-plugin:v1.34.1')
          .describe("The plugin's image, pinned by a full version or a digest"),
        openstackCa: z
          .boolean()
          .default(false)
          .describe(
            "Whether a private authority signed OpenStack's certificate",
          ),
        ignoreVolumeZone: z
          .boolean()
          .default(false)
          .describe(
            "For a cloud in which Cinder's zones are not named like Nova's",
          ),
        rescanOnResize: z
          .boolean()
          .default(false)
          .describe(
            'For a hypervisor, such as VMware, that does not tell a server that its disk has grown',
          ),
        targetPath: targetPathField(),
      })
      .strict(),
    examples: [
      {
        description:
          'Write the plugin cinder-east, for the nodes of one datacenter',
        input: {
          cluster: 'prod',
          namespace: 'storage',
          owner: 'group:default/platform',
          cloud: 'east',
          datacenters: ['east1'],
        },
      },
    ],
  };
