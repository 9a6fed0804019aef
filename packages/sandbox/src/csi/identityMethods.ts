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

/** What the plugin says about itself. */
export function identityMethods(cloud: Cloud) {
  const advertise = (features: Record<string, number>) =>
    Object.values(features).map(type => ({ feature: { type } }));
  return {
    GetPluginInfo: () => ({
      name: 'cinder.csi.openstack.org',
      vendorVersion: '0.0.0-stand-in',
    }),
    GetPluginCapabilities: () => ({
      capabilities: [
        ...advertise(pluginFeatures),
        { volumeExpansion: { type: ONLINE_EXPANSION } },
      ],
    }),
    ControllerGetCapabilities: () => ({
      capabilities: advertise(controllerFeatures),
    }),
    Probe: () => ({ ready: { value: !cloud.has('sick') } }),
  };
}
