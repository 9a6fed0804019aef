import { textField } from '../fields';

function versionField() {
  return textField({
    longest: 20,
    form: /^\d+\.\d+\.\d+$/,
    advice: 'Write a version like 0.5.0, without a v.',
  });
}

function checksumField(where: string) {
  return textField({
    longest: 400,
    // sha256sum prints the file's name after the sum.
    form: /^\s*((sha256:)?[\da-f]{64}|(md5:)?[\da-f]{32})(\s+\S.*)?\s*$/i,
    advice: `Give a SHA-256 or MD5 sum in hexadecimal. ${where}`,
  }).transform(text => {
    const sum = text.trim().split(/\s/)[0].replace(/^\w+:/, '').toLowerCase();
    return `${sum.length === 64 ? 'sha256' : 'md5'}:${sum}`;
  });
}

const AUTOSCALER =
  "It is the linux_amd64 line of the version's SHA256SUMS file on releases.hashicorp.com/nomad-autoscaler.";
const PLUGIN =
  'Run sha256sum on the linux-amd64 archive from github.com/jorgemarey/nomad-nova-autoscaler/releases.';

/** What the job downloads. A checksum has no default: the operator must state which binary may run. */
export function releaseFields() {
  return {
    autoscalerVersion: versionField()
      .default('0.5.0')
      .describe('A release of the Nomad Autoscaler'),
    autoscalerChecksum: checksumField(AUTOSCALER).describe(
      `The checksum of the autoscaler's archive. ${AUTOSCALER}`,
    ),
    pluginVersion: versionField()
      .default('0.6.0')
      .describe('A release of the Nova plugin'),
    pluginChecksum: checksumField(PLUGIN).describe(
      `The checksum of the Nova plugin's archive. ${PLUGIN}`,
    ),
  };
}
