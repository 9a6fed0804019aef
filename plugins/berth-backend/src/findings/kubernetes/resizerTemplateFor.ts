import { Fix } from '@berth/backstage-plugin-berth-common';

/** The shipped template that gives a driver its resizer, if there is one. */
export function resizerTemplateFor(driver?: string): Pick<Fix, 'template'> {
  return driver === 'csi.vsphere.vmware.com'
    ? { template: { name: 'tkg-csi-resizer', values: {} } }
    : {};
}
