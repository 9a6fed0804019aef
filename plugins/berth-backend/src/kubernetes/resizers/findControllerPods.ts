import { isUnfinished, Pod } from '../collections/pods';

const COMMON_WORDS = ['csi', 'driver', 'storage', 'k8s', 'io', 'com', 'org'];

/**
 * The pods of a CSI driver's controller. No API object ties the two, so this goes by name:
 * `vsphere-csi-controller` for `csi.vsphere.vmware.com`. Managed clusters may hide theirs.
 */
export function findControllerPods(driver: string, pods: Pod[]): Pod[] {
  // Drivers built into Kubernetes have a slash in their name, and no pods.
  const word = driver.includes('/')
    ? undefined
    : driver
        .toLowerCase()
        .split('.')
        .find(part => part && !COMMON_WORDS.includes(part));
  return pods.filter(
    pod =>
      word &&
      pod.csiController &&
      isUnfinished(pod) &&
      `-${pod.namespace}-${pod.name}-`.includes(`-${word}-`),
  );
}
