import { parseEntityRef } from '@backstage/catalog-model';
import { NotificationPayload } from '@backstage/plugin-notifications-common';
import { Resource } from '@berth/backstage-plugin-berth-common';
import { groupBy } from '../inventory/groupBy';
import { HEADLINES } from './headlines';

const MOST_NAMES = 3;
const LONGEST_NAME = 80;

/** One notification for all that is new to one owner in one cluster. It names only that owner's resources. */
export function composeNotification(
  news: Array<{ resource: Resource; code: string }>,
): NotificationPayload {
  const [{ resource, code }] = news;
  const { cluster, namespace, owner, entityRef } = resource;
  const count = new Set(news.map(each => each.resource.entityRef)).size;
  const common = { severity: 'critical', topic: 'Critical findings' } as const;

  if (count === 1) {
    const place = namespace ? `${plain(namespace)} on ${cluster}` : cluster;
    const others = news.slice(1).map(each => ` Also, ${headline(each.code)}.`);
    return {
      ...common,
      title: `${plain(resource.name)}: ${headline(code)}`,
      description: `In ${place}.${others.join('')} Its page has the cause and a fix.`,
      link: pageOf(entityRef),
    };
  }
  const lines = Array.from(
    groupBy(news, each => each.code),
    ([shared, alike]) => {
      const names = alike
        .slice(0, MOST_NAMES)
        .map(each => plain(each.resource.name));
      const more = alike.length - names.length;
      return `${names.join(', ')}${more > 0 ? ` and ${more} more` : ''}: ${headline(shared)}.`;
    },
  );
  // The Storage page lists only volumes. An owner's page lists all that it owns.
  const volumesOnly = news.every(each => each.resource.type.includes('volume'));
  return {
    ...common,
    title: `${count} resources on ${cluster} have new critical findings`,
    description: lines.join('\n'),
    link: volumesOnly
      ? `/storage?${new URLSearchParams({ severity: 'critical', cluster, owner })}`
      : pageOf(owner),
  };
}

function headline(code: string): string {
  return HEADLINES[code] ?? code;
}

function pageOf(entityRef: string): string {
  const { kind, namespace, name } = parseEntityRef(entityRef);
  return `/catalog/${[namespace, kind, name].map(encodeURIComponent).join('/')}`;
}

// Processors pass a notification on as HTML mail or as Markdown, and anyone may choose a name.
function plain(name: string): string {
  const safe = [...name.replace(/[^\p{L}\p{N} ._[\]-]/gu, '?')];
  return safe.length > LONGEST_NAME
    ? `${safe.slice(0, LONGEST_NAME).join('')}…`
    : safe.join('');
}
