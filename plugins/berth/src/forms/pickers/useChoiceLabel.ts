import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Choice, formatSize } from '@berth/backstage-plugin-berth-common';
import { berthFormsTranslationRef } from '../translation';

/** Words a choice: its name, then whatever Berth knows about it. */
export function useChoiceLabel(): (choice: Choice) => string {
  const { t } = useTranslationRef(berthFormsTranslationRef);
  return ({ value, name, capacityBytes, expandable, nodeCount, exclusive }) => {
    const details = [
      name !== undefined && name !== value && value,
      capacityBytes !== undefined && formatSize(capacityBytes),
      expandable === true && t('choice.expandable'),
      expandable === false && t('choice.fixed'),
      nodeCount !== undefined && t('choice.nodes', { count: nodeCount }),
      exclusive === true && t('choice.exclusive'),
      exclusive === false && t('choice.open'),
    ].filter(Boolean);
    const title = name ?? value;
    return details.length > 0 ? `${title} (${details.join(', ')})` : title;
  };
}
