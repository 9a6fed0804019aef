/** The icon of each state of a supply chain, or of one of its steps. */
export const chainStatuses = {
  ready: 'ok',
  waiting: 'waiting',
  failed: 'critical',
  unknown: 'unknown',
} as const;
