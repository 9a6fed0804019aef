import { Cloud } from './Cloud';

const pluginFeatures = { controller: 1, topology: 2 };
const ONLINE_EXPANSION = 1;
const controllerFeatures = {
  createAndDeleteVolumes: 1,
  attachAndDetach: 2,
  listVolumes: 3,
  createAndDeleteSnapshots: 5,
  listSnapshots: 6,
  clone: 7,
  expand: 9,
  listAttachments: 10,
};

/** What the plugin says about itself. As `nfs` it has no controller. */
export function identityMethods(cloud: Cloud, driver: string) {
  const advertise = (features: Record<string, number>) =>
    Object.values(features).map(type => ({ feature: { type } }));
  return {
    GetPluginInfo: () => ({
      name: driver === 'nfs' ? 'nfs.csi.k8s.io' : 'cinder.csi.openstack.org',
      vendorVersion: '0.0.0-stand-in',
    }),
    GetPluginCapabilities: () => ({
      capabilities: [
        ...advertise(driver === 'nfs' ? { topology: 2 } : pluginFeatures),
        { volumeExpansion: { type: ONLINE_EXPANSION } },
      ],
    }),
    ControllerGetCapabilities: () => ({
      capabilities: advertise(controllerFeatures),
    }),
    Probe: () => ({ ready: { value: !cloud.has('sick') } }),
  };
}
