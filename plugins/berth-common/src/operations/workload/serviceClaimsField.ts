import { z } from 'zod/v3';
import { dnsLabelField } from '../fields/dnsLabelField';
import { textField } from '../fields/textField';
import { objectNameField } from './objectNameField';

export function serviceClaimsField() {
  const ref = z
    .object({
      apiVersion: textField({
        longest: 253,
        form: /^([a-z0-9.-]+\/)?v[a-z0-9]+$/,
        advice: 'Give a group and a version, like example.com/v1.',
      }).default('services.apps.tanzu.vmware.com/v1alpha1'),
      kind: textField({
        longest: 63,
        form: /^[A-Z][A-Za-z0-9]*$/,
        advice: 'Give a kind, like ResourceClaim.',
      }).default('ClassClaim'),
      name: objectNameField(),
    })
    .strict();
  const claim = z
    .object({
      name: dnsLabelField().describe("The binding's name"),
      ref: ref.describe('What to bind; a ClassClaim by default'),
    })
    .strict();
  return z.array(claim).max(16, 'Give at most 16 service claims.');
}
