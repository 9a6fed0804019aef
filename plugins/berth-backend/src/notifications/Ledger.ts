/** A critical finding of one resource, under one owner, from its first sighting until it is resolved. */
export interface LedgerEntry {
  entityRef: string;
  code: string;
  owner: string;
  region?: string;
  /** `seen` once; `due` after a second sighting; `told` once the notification is out. */
  state: 'seen' | 'due' | 'told';
  /** How many checks have found it gone since the last that found it. */
  absences: number;
  /** The fewest problems that reading its region had while it was seen. */
  readProblems: number;
}

/** What all replicas remember of one cluster. */
export interface Ledger {
  entries: LedgerEntry[];
  /** By owner, the scope of the next notification. It is stored first, so that sending twice makes one. */
  scopes: Record<string, string>;
}
