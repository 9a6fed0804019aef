import { DEFAULT_NAMESPACE } from '@backstage/catalog-model';
import { useRouteRef } from '@backstage/core-plugin-api';
import { ButtonLink } from '@backstage/ui';
import { RiArrowRightLine } from '@remixicon/react';
import { ReactElement } from 'react';
import { templateRouteRef } from '../../routes';

/** Opens a template's form with values filled in. A portal with no scaffolder shows nothing. */
export function TemplateButton(props: {
  name: string;
  values: Record<string, unknown>;
  icon?: ReactElement;
  className?: string;
  children: string;
}) {
  const templateRoute = useRouteRef(templateRouteRef);
  if (!templateRoute) {
    return null;
  }
  const path = templateRoute({
    namespace: DEFAULT_NAMESPACE,
    templateName: props.name,
  });
  const query = new URLSearchParams({ formData: JSON.stringify(props.values) });
  return (
    <ButtonLink
      href={`${path}?${query}`}
      variant="secondary"
      className={props.className}
      iconStart={props.icon}
      iconEnd={props.icon ? undefined : <RiArrowRightLine aria-hidden />}
    >
      {props.children}
    </ButtonLink>
  );
}
