import { hasType } from './hasType';
import { inCluster } from './inCluster';
import { inNamespace } from './inNamespace';
import { isOwner } from './isOwner';

export const permissionRules = { hasType, inCluster, inNamespace, isOwner };
