/**
 * An item of `GET /reclaimable`: storage that is paid for and unused.
 *
 * @public
 */
export interface Reclaimable {
  /** `kept-disk`: the disk of a Nomad volume that was deleted through Berth without `destroy`. */
  kind: 'kept-disk';
  /** The disk's id in the storage system. */
  id: string;
  /** The id that its volume had. */
  name: string;
  pluginId: string;
  cluster: string;
  region: string;
  namespace: string;
  owner?: string;
  capacityBytes?: number;
  /** In ISO 8601. */
  unusedSince?: string;
}
