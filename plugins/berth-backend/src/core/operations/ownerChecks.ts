import { AuthService } from '@backstage/backend-plugin-api';
import { ServiceUnavailableError } from '@backstage/errors';
import { CatalogService } from '@backstage/plugin-catalog-node';
import { parseOwner } from '@berth/backstage-plugin-berth-common';
import { Check } from '@berth/backstage-plugin-berth-node';

/** An admin or a trusted service may name any owner, and so a mistyped one. Sign-in vouches for a caller's own groups. */
export function ownerChecks(
  input: unknown,
  memberships: string[],
  { auth, catalog }: { auth: AuthService; catalog: CatalogService },
): Check[] {
  const given = Object(input).owner;
  const owner = typeof given === 'string' ? parseOwner(given) : undefined;
  if (!owner || memberships.includes(owner)) {
    return [];
  }
  const run: Check['run'] = async () => {
    const credentials = await auth.getOwnServiceCredentials();
    const entity = await catalog
      .getEntityByRef(owner, { credentials })
      .catch(error => {
        throw new ServiceUnavailableError(
          `Nothing was changed, because Berth cannot ask the catalog for ${owner}`,
          error,
        );
      });
    return entity
      ? { message: `The catalog has ${owner}.` }
      : {
          failure: 'invalid',
          message: `The catalog has no ${owner}. Check its spelling.`,
        };
  };
  return [{ name: 'owner', run }];
}
