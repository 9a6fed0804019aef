import {
  berthResourceCreatePermission,
  readPastedText,
  workloadTypeRenderOperation,
} from '@berth/backstage-plugin-berth-common';
import { createOperation, toYaml } from '@berth/backstage-plugin-berth-node';
import { checkYamlLimits } from './checkYamlLimits';
import { mergeScript } from './mergeScript';
import { mergeTapValues, SUPPORTED_WORKLOADS } from './mergeTapValues';
import { readAsset } from './readAsset';
import { decodeTapValues } from './readTapValues';
import { claimsRole, configTemplate } from './workloadTypeManifests';

export const renderWorkloadType = createOperation({
  definition: workloadTypeRenderOperation,
  authorize: (_, { caller }) =>
    caller.requirePermission(berthResourceCreatePermission),

  async plan({ tapValues }) {
    const ytt = await readAsset('tap/server-with-volumes.ytt');
    const { files, step, summary } = tapValues
      ? mergeInto(decodeTapValues(readPastedText(tapValues)))
      : editByHand();
    return {
      checks: summary
        ? [{ name: 'tap-values', run: () => ({ message: summary }) }]
        : [],
      render: () => [
        { path: 'tap/README.md', content: instructions(step) },
        ...files,
        { path: 'tap/claims-role.yaml', content: toYaml(claimsRole) },
        {
          path: 'tap/config-template.yaml',
          content: toYaml(configTemplate(ytt)),
        },
      ],
    };
  },
});

function mergeInto(source: string) {
  checkYamlLimits('tap-values.yaml', source);
  const { merged, splice, summary } = mergeTapValues(source);
  const values = { path: 'tap-values.yaml', content: merged, secret: true };
  if (!splice) {
    return {
      summary,
      step: 'Your tap-values.yaml has the type already. If the cluster has that file too, you are done.',
      files: [values],
    };
  }
  return {
    summary,
    step: 'Run `sh merge-tap-values.sh PATH/TO/tap-values.yaml`. It writes tap-values.merged.yaml; review that, and put it in the place of your file. If a template changed the file in its workspace, skip this.',
    files: [
      values,
      { path: 'tap/merge-tap-values.sh', content: mergeScript(source) },
    ],
  };
}

function editByHand() {
  const content = toYaml({ supported_workloads: SUPPORTED_WORKLOADS });
  return {
    summary: undefined,
    step: 'In tap-values.yaml, put the list of supported-workloads.yaml under the key of your supply chain: ootb_supply_chain_basic, ootb_supply_chain_testing or ootb_supply_chain_testing_scanning. Do not repeat a key that is there. If you have such a list, add only the last entry.',
    files: [{ path: 'tap/supported-workloads.yaml', content }],
  };
}

function instructions(valuesStep: string): string {
  return `# The workload type server-with-volumes

1. As a cluster administrator, install the template and the role. With several clusters, the template goes to the build cluster and the role to each run cluster; name those in the build cluster's \`runClusters\` in Berth's config.

   \`\`\`sh
   kubectl apply --filename config-template.yaml --filename claims-role.yaml
   \`\`\`

2. ${valuesStep}

3. Update TAP, with the version that is installed.

   \`\`\`sh
   tanzu package installed update tap --namespace tap-install \\
     -p tap.tanzu.vmware.com --version TAP_VERSION --values-file tap-values.yaml
   \`\`\`
`;
}
