// OpenShift labels its own namespaces so. The router's label depends on the network plugin.
const TRUSTED_NAMESPACES = [
  { 'policy-group.network.openshift.io/ingress': '' },
  { 'network.openshift.io/policy-group': 'ingress' },
  { 'network.openshift.io/policy-group': 'monitoring' },
];

/** The spec of a NetworkPolicy that lets in only the project's own pods, the router and monitoring. */
export const isolationPolicy = {
  podSelector: {},
  policyTypes: ['Ingress'],
  ingress: [
    {
      from: [
        { podSelector: {} },
        ...TRUSTED_NAMESPACES.map(matchLabels => ({
          namespaceSelector: { matchLabels },
        })),
      ],
    },
  ],
};
