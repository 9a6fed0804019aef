import { Rule } from '../Rule';
import { claimStuck } from './claimStuck';
import { hostUnavailable } from './hostUnavailable';
import { jobUnplaceable } from './jobUnplaceable';
import { missingInBackend } from './missingInBackend';
import { pluginSpansClouds } from './pluginSpansClouds';
import { pluginUnhealthy } from './pluginUnhealthy';
import {
  CsiVolumeSubject,
  HostVolumeSubject,
  PluginSubject,
  VolumeSubject,
} from './subjects';
import { topologyUnsatisfiable } from './topologyUnsatisfiable';
import { unused } from './unused';
import { volumeAliased } from './volumeAliased';

// Among findings of one severity, the order here stands: causes before their symptoms.

export const csiPluginRules: Rule<PluginSubject>[] = [
  pluginUnhealthy,
  pluginSpansClouds,
];

export const csiVolumeRules: Rule<CsiVolumeSubject>[] = [
  missingInBackend,
  ...csiPluginRules,
  topologyUnsatisfiable,
  claimStuck,
  jobUnplaceable,
  volumeAliased,
  unused,
];

export const hostVolumeRules: Rule<HostVolumeSubject>[] = [
  hostUnavailable,
  jobUnplaceable,
  unused,
];

export const dockerVolumeRules: Rule<VolumeSubject>[] = [jobUnplaceable];
