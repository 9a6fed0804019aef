/** The people of the sandbox's company, as the backend's `demo` provider names them. */
export const demoUsers = [
  {
    name: 'developer',
    title: 'Developer',
    group: 'team-a',
    summary: 'Owns the shop and may use the special nodes.',
  },
  {
    name: 'visitor',
    title: 'Visitor',
    group: 'team-b',
    summary:
      "Sees the shared pools. Of team-a's volumes, the catalog shows them only names.",
  },
  {
    name: 'operator',
    title: 'Operator',
    group: 'platform',
    summary: 'Runs the clusters and sees everything.',
  },
];
