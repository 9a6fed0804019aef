import { randomUUID } from 'node:crypto';

export const unique = prefix => `${prefix}-${randomUUID().slice(0, 8)}`;
