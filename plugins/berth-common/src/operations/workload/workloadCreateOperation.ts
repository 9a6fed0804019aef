import { z } from 'zod/v3';
import { Size } from '../../sizes';
import { clusterField } from '../fields/clusterField';
import { dnsLabelField } from '../fields/dnsLabelField';
import { gitField } from './gitField';
import { modeField } from '../fields/modeField';
import { ownerField } from '../fields/ownerField';
import { textField } from '../fields/textField';
import { workloadVolumesField } from './workloadVolumesField';
import { InputProblem, OperationDefinition } from '../OperationDefinition';

/**
 * The input of `berth:tap:workload:create`, once parsed.
 *
 * @public
 */
export interface WorkloadCreateInput {
  cluster: string;
  namespace: string;
  name: string;
  owner: string;
  image?: string;
  git?: { url: string; branch?: string; tag?: string; commit?: string };
  volumes: Array<{ name: string; mountPath: string; size: Size }>;
  mode: 'apply' | 'render';
}

const example = {
  cluster: 'tap',
  namespace: 'shop',
  name: 'orders',
  owner: 'group:default/payments',
  volumes: [{ mountPath: '/var/lib/orders', size: '5Gi' }],
};

/**
 * Creates a `server-with-volumes` Workload.
 *
 * @public
 */
export const workloadCreateOperation: OperationDefinition<WorkloadCreateInput> =
  {
    id: 'berth:tap:workload:create',
    description:
      'Creates a Tanzu Application Platform Workload of type server-with-volumes: a server with a persistent volume.',
    input: z
      .object({
        cluster: clusterField(),
        namespace: dnsLabelField().describe('An existing namespace'),
        // The Workload CRD accepts any name, but a Service and a claim are named after it.
        name: textField({
          longest: 63 - '-volumes'.length,
          form: /^[a-z]([a-z0-9-]*[a-z0-9])?$/,
          advice:
            'Use lower-case letters, digits and dashes. Start with a letter, and do not end with a dash.',
        }).describe("The workload's name; its claim is <name>-volumes"),
        owner: ownerField(),
        image: textField({
          longest: 512,
          form: /^([\w.-]+(:\d+)?\/)?[a-z0-9][a-z0-9._-]*(\/[a-z0-9][a-z0-9._-]*)*(:\w[\w.-]{0,127})?(@sha(256|512):[0-9a-f]{64,128})?$/,
          advice: 'Name an image, like registry.example.com/shop/orders:1.4.',
        })
          .optional()
          .describe('A prebuilt image; give this or git'),
        git: gitField()
          .optional()
          .describe('Source to build, at one branch, tag or commit'),
        volumes: workloadVolumesField().describe('The one persistent volume'),
        mode: modeField(),
      })
      .strict(),
    crossCheck: checkSource,
    examples: [
      {
        description: 'Run a prebuilt image with a 5 GiB volume',
        input: { ...example, image: 'registry.example.com/shop/orders:1.4' },
      },
      {
        description: 'Build from Git, and only write files for a pull request',
        input: {
          ...example,
          git: { url: 'https://git.example.com/shop/orders', branch: 'main' },
          mode: 'render',
        },
      },
    ],
  };

function checkSource({ image, git }: Record<string, unknown>): InputProblem[] {
  const problems = [];
  if ((image === undefined) === (git === undefined)) {
    problems.push({ field: 'image', message: 'Give either image or git.' });
  }
  const revisions = ['branch', 'tag', 'commit'].filter(
    key => Object(git)[key] !== undefined,
  );
  if (git !== undefined && revisions.length !== 1) {
    problems.push({
      field: 'git',
      message: 'Give exactly one of branch, tag and commit.',
    });
  }
  return problems;
}
