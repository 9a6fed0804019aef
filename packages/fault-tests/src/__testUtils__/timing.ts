/** Notices a fault, and tries again, within seconds. */
export const BRISK = { refreshInterval: '1s', requestTimeout: '3s' };

/** Longer than any test waits, so that nothing arrives because a wait ran out. */
export const PATIENT = { refreshInterval: '10m', requestTimeout: '10m' };
