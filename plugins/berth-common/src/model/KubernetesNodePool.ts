import { KubernetesNode } from './KubernetesNode';
import { Resource } from './Resource';
import { Verdict } from './Verdict';

/**
 * Who is on a set of nodes. A list holds only what is in namespaces that the viewer
 * may read; its `hidden` counts the rest.
 *
 * @public
 */
export interface NodeTenants {
  /** The restricted projects that use these nodes. A project does not list itself. */
  projects: {
    items: Array<{ name: string; entityRef: string }>;
    hidden: number;
  };
  /** Pods of namespaces that have no claim to these nodes. Absent when Berth cannot read pods, and for a project with no pool. */
  intruders?: {
    items: Array<{ namespace: string; name: string; node: string }>;
    hidden: number;
  };
}

/**
 * An item of `GET /node-pools`: one of the `nodePools` in Berth's config.
 *
 * @public
 */
export interface KubernetesNodePool extends Resource, NodeTenants {
  type: 'kubernetes-node-pool';
  /** The labels of its nodes. */
  selector: Record<string, string>;
  /** References of the groups that may create projects on it. */
  groups: string[];
  /** Absent when Berth cannot read nodes. */
  nodes?: KubernetesNode[];
  /** "Others are kept off". */
  othersKeptOff: Verdict;
}
