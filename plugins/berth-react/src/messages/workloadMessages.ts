/** Texts of TAP workloads. */
export const workloadMessages = {
  workload: {
    title: 'Workload',
    listTitle: 'Workloads',
    ready: 'Every step of its supply chain is done',
    waiting: 'Its supply chain has not finished',
    waitingAt: 'Its supply chain is at the step {{step}}',
    failed: 'Its supply chain has stopped',
    unknown: 'Its supply chain has not reported on the latest change',
    supplyChain: 'Supply chain',
    noSteps: 'No step has been reported.',
    step: {
      ready: 'Done',
      waiting: 'Waiting',
      failed: 'Failed',
      unknown: 'Unknown',
    },
    noVolumes: 'It mounts no claim.',
    claim: 'Claim',
    mountPath: 'Mounted at',
    noClaim: 'Not created yet',
    unknownClaim: 'Unknown',
    onCluster: 'On {{cluster}}',
    image: 'Image',
    repository: 'Repository',
    revision: 'Revision',
  },
} as const;
