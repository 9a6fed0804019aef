/** What each critical finding is, in fixed words. A finding's summary may quote a driver or name another team's job. */
export const HEADLINES: Record<string, string | undefined> = {
  'autoscaler-down': 'the autoscaler is not running',
  'claim-pending': 'the claim is not bound',
  'claim-stuck': 'a finished allocation still claims the volume',
  'host-unavailable': "the volume's node is unavailable",
  'job-unplaceable': 'a job that needs the volume cannot be placed',
  'missing-in-backend': 'the disk is missing from the storage system',
  'multi-attach': 'a pod waits for a volume that another node holds',
  'nearly-full': 'the volume is nearly full',
  'plugin-spans-clouds': 'one CSI plugin id spans several clouds',
  'plugin-unhealthy': 'the CSI plugin is unhealthy',
  'pool-empty': 'the pool has no nodes',
  'resize-failed': 'the expansion failed',
  'selector-conflict': "pods contradict the project's node selector",
  'selector-ignored': "the cluster ignores the project's node selector",
  'selector-matches-no-node': 'the node selector matches no node',
  'topology-unsatisfiable': 'no node can mount the volume',
};
