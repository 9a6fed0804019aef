import { parseOwner } from '@berth/backstage-plugin-berth-common';
import { ConfigSection } from '../config/ConfigSection';
import { matchesPattern } from './matchesPattern';

interface OwnershipRule {
  cluster?: string;
  namespace?: string;
  owner?: string;
  system?: string;
  writers: string[];
}

interface Place {
  cluster: string;
  namespace?: string;
}

/** Decides who owns a resource. */
export class Ownership {
  static fromConfig(ownership: ConfigSection | undefined): Ownership {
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
