import { z } from 'zod/v3';
import {
  dnsLabelField,
  modeField,
  targetPathField,
  ownerField,
  textField,
} from '../fields';
import { OperationDefinition } from '../OperationDefinition';
import { nameField, NomadPlace, placeFields } from './fields';
import { checkJobLists, jobFields } from './jobFields';

/**
 * The parsed input of {@link nomadJobCreateOperation}.
 *
 * @public
 */
export interface NomadJobCreateInput extends NomadPlace {
  name: string;
  owner: string;
  driver: 'docker' | 'exec';
  image?: string;
  command?: string;
  args: string[];
  ports: Array<{ name: string; port: number }>;
  cpu: number;
  memory: number;
  env: Array<{ name: string; value: string }>;
  secrets: Array<{ env: string; key: string; path?: string }>;
  volumes: Array<{
    source: string;
    mountPath: string;
    readOnly: boolean;
    plugin?: string;
  }>;
  healthCheck?: { port?: string; path?: string };
  nodePool?: string;
  declaredIn?: string;
  mode: 'apply' | 'render';
  targetPath?: string;
}

const fields = jobFields();

/**
 * Runs one instance of a service on its volumes.
 *
 * @public
 */
export const nomadJobCreateOperation: OperationDefinition<NomadJobCreateInput> =
  {
    id: 'berth:nomad:job:create',
    source: 'nomad',
    description:
      'Runs a stateful service, such as a database, as a Nomad job where its volumes can be reached.',
    input: z.strictObject({
      ...placeFields(),
      name: dnsLabelField().describe("The job's id"),
      owner: ownerField(),
      driver: z
        .enum(['docker', 'exec'])
        .default('docker')
        .describe('exec runs a program of the node, and takes no image'),
      image: fields.image.optional().describe('The container image'),
      command: fields.command
        .optional()
        .describe("Required for exec; for Docker, in place of the image's own"),
      args: fields.args.default([]).describe("The command's arguments"),
      ports: fields.ports.default([]).describe('Where the service listens'),
      cpu: fields.cpu.default(500).describe('In MHz'),
      memory: fields.memory.default(512).describe('In MiB'),
      env: fields.env
        .default([])
        .describe('Plain values. Anyone who may read the job sees them'),
      secrets: fields.secrets
        .default([])
        .describe('References to Nomad variables, never the values'),
      volumes: fields.volumes
        .min(1, 'Give at least one volume.')
        .describe('The volumes to mount'),
      healthCheck: fields.healthCheck
        .optional()
        .describe('How Nomad tells that the service is healthy'),
      nodePool: nameField()
        .optional()
        .describe('By default, one whose nodes can reach the volumes'),
      declaredIn: textField({
        longest: 256,
        form: /^[\w.:/~-]+$/,
        advice: 'Name a repository, like git.example.com/shop/jobs.',
      })
        .optional()
        .describe(
          'The repository that will hold the rendered job. Berth then leaves changing and stopping it to that',
        ),
      mode: modeField(),
      targetPath: targetPathField(),
    }),
    crossCheck(input) {
      const { driver, image, command } = input;
      const rules: Array<[broken: unknown, field: string, message: string]> = [
        [
          driver !== 'exec' && !image,
          'image',
          'This is required with the Docker driver.',
        ],
        [
          driver === 'exec' && image,
          'image',
          'The exec driver takes no image.',
        ],
        [
          driver === 'exec' && !command,
          'command',
          'This is required with the exec driver.',
        ],
      ];
      return rules
        .filter(([broken]) => broken)
        .map(([, field, message]) => ({ field, message }))
        .concat(checkJobLists(input, 'volumes'));
    },
    examples: [
      {
        description: 'Run MySQL on a volume',
        input: {
          cluster: 'prod',
          namespace: 'shop',
          name: 'orders-db',
          owner: 'group:default/shop',
          image: 'mysql:8.4',
          ports: [{ name: 'db', port: 3306 }],
          secrets: [{ env: 'MYSQL_ROOT_PASSWORD', key: 'root_password' }],
          volumes: [{ source: 'orders-data', mountPath: '/var/lib/mysql' }],
          healthCheck: { port: 'db' },
        },
      },
    ],
  };
