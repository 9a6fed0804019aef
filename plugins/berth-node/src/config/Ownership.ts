import { parseOwner } from '@berth/backstage-plugin-berth-common';
import { ConfigSection } from './ConfigSection';
import { matchesPattern } from './matchesPattern';

/**
 * An item of `berth.ownership.rules`.
 *
 * @alpha
 */
export interface OwnershipRule {
  cluster?: string;
  namespace?: string;
  owner?: string;
  system?: string;
  writers: string[];
}

/**
 * Where a resource is.
 *
 * @alpha
 */
export interface Place {
  cluster: string;
  namespace?: string;
}

/**
 * Decides who owns a resource.
 *
 * @alpha
 */
export class Ownership {
  static fromConfig(root: ConfigSection): Ownership {
    root.refuseUnknownKeys('berth.ownership', {
      defaultOwner: true,
      admins: true,
      rules: {
        cluster: true,
        namespace: true,
        owner: true,
        system: true,
        writers: true,
      },
    });
    const ownership = root.section('berth.ownership');
    const rules = (ownership?.sections('rules') ?? []).map(rule => ({
      cluster: rule.config.getOptionalString('cluster'),
      namespace: rule.config.getOptionalString('namespace'),
      owner: rule.entityRef('owner', 'group'),
      system: rule.entityRef('system', 'system'),
      writers: rule.principals('writers'),
    }));
    return new Ownership(
      rules,
      ownership?.entityRef('defaultOwner', 'group') ?? 'group:default/unknown',
      ownership?.principals('admins') ?? [],
    );
  }

  private constructor(
    private readonly rules: OwnershipRule[],
    private readonly defaultOwner: string,
    readonly admins: string[],
  ) {}

  /** The first rule that matches. One with a namespace never matches what has none. */
  ruleFor({ cluster, namespace }: Place): OwnershipRule | undefined {
    return this.rules.find(
      rule =>
        matchesPattern(rule.cluster ?? '*', cluster) &&
        (rule.namespace === undefined ||
          (namespace !== undefined &&
            matchesPattern(rule.namespace, namespace))),
    );
  }

  /** Whether a rule names writers for the namespace. Only there does the owner that an object names for itself count. */
  isShared(place: Place): boolean {
    return Boolean(this.ruleFor(place)?.writers.length);
  }

  /** `namespaceOwner` is what the namespace says of itself: anyone's text, so it may be invalid. */
  resolve(
    place: Place,
    namespaceOwner?: string,
  ): { owner: string; system?: string } {
    const rule = this.ruleFor(place);
    return {
      owner: rule?.owner ?? parseOwner(namespaceOwner) ?? this.defaultOwner,
      system: rule?.system,
    };
  }
}
