import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Text } from '@backstage/ui';
import { NodeTenants } from '@berth/backstage-plugin-berth-common';
import { ReactNode } from 'react';
import { berthTranslationRef } from '../../translation';
import { formatNumber } from '../formatNumber';
import { Facts } from '../layout/Facts';
import { Lines } from '../layout/Lines';
import { Section } from '../layout/Section';
import { EntityLink } from '../links/EntityLink';

const MOST_LINES = 20;

/** The projects that share a set of nodes, and the pods that have no claim to them. */
export function Tenants(props: {
  tenants: NodeTenants;
  projectsLabel: string;
}) {
  const { t } = useTranslationRef(berthTranslationRef);
  const { projects, intruders } = props.tenants;
  return (
    <Section title={t('tenants.title')}>
      <Facts
        facts={[
          {
            label: props.projectsLabel,
            value: (
              <PartlyHidden {...projects}>
                {project => <EntityLink {...project} />}
              </PartlyHidden>
            ),
          },
          {
            label: t('tenants.intruders'),
            value: intruders && (
              <PartlyHidden {...intruders}>
                {pod => t('tenants.intruder', pod)}
              </PartlyHidden>
            ),
          },
        ]}
      />
    </Section>
  );
}

function PartlyHidden<Item>(props: {
  items: Item[];
  hidden: number;
  children(item: Item): ReactNode;
}) {
  const { t } = useTranslationRef(berthTranslationRef);
  const { items, hidden } = props;
  if (items.length + hidden === 0) {
    return <>{t('tenants.none')}</>;
  }
  return (
    <>
      <Lines items={items} limit={MOST_LINES}>
        {props.children}
      </Lines>
      {hidden > 0 && (
        <Text as="div" color="secondary">
          {t('tenants.hidden', { number: formatNumber(hidden) })}
        </Text>
      )}
    </>
  );
}
