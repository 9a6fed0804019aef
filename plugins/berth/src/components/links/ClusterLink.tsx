import { Link } from '@backstage/ui';

/** A name that opens in the cluster's own UI, or plain text where there is none. */
export function ClusterLink(props: { href?: string; children: string }) {
  if (!props.href) {
    return <>{props.children}</>;
  }
  return (
    <Link
      href={props.href}
      target="_blank"
      rel="noopener noreferrer"
      color="info"
    >
      {props.children}
    </Link>
  );
}
