/** What a backend has done since it started. */
export interface Counters {
  /** Berth's requests. The community plugin uses another HTTP client, which is not counted. */
  nomadRequests: number;
  /** Those of them that read one volume. */
  volumeDetailReads: number;
  /** SQL statements by which a provider adds, changes or removes entities. */
  catalogWrites: number;
}

export function countersSince(before: Counters, after: Counters): Counters {
  return {
    nomadRequests: after.nomadRequests - before.nomadRequests,
    volumeDetailReads: after.volumeDetailReads - before.volumeDetailReads,
    catalogWrites: after.catalogWrites - before.catalogWrites,
  };
}
