import { formatSize, QuotaUse } from '@berth/backstage-plugin-berth-common';

/** Writes an amount that Kubernetes counts. CPU is in cores, to the millicore. */
export function formatAmount(amount: number, unit: QuotaUse['unit']): string {
  if (unit === 'bytes') {
    return formatSize(amount);
  }
  return (unit === 'millicores' ? amount / 1000 : amount).toLocaleString();
}
