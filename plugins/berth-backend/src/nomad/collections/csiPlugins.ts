import { CollectionSpec, Listed } from '../sync/CollectionSpec';

interface Stub {
  ID: string;
  Provider: string;
  ControllerRequired: boolean;
  ControllersHealthy: number;
  NodesHealthy: number;
}

export interface CsiPlugin extends Listed {
  provider?: string;
  controllerRequired: boolean;
  controllersHealthy: number;
  nodesHealthy: number;
}

export const csiPlugins: CollectionSpec<CsiPlugin> = {
  label: 'CSI plugins',
  right: 'plugin:read',
  list: { path: '/v1/plugins', query: { type: 'csi' } },
  detailPath: '/v1/plugin/csi',
  isAddressable: id => !/\/|^\.\.?$/.test(id),
  toItem: (stub: Stub) => ({
    id: stub.ID,
    provider: stub.Provider || undefined,
    controllerRequired: stub.ControllerRequired,
    controllersHealthy: stub.ControllersHealthy,
    nodesHealthy: stub.NodesHealthy,
  }),
};
