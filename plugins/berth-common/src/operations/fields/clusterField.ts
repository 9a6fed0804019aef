import { textField } from './textField';

export function clusterField() {
  return textField({
    longest: 63,
    form: /^[\w.-]+$/,
    advice: "Give the name that the cluster has in Berth's config.",
  }).describe("The cluster's name in Berth's config");
}
