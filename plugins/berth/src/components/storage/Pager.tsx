import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Button, Flex, Text } from '@backstage/ui';
import { RiArrowLeftSLine, RiArrowRightSLine } from '@remixicon/react';
import { VolumePage } from '../../data/useVolumePage';
import { berthTranslationRef } from '../../translation';

/** Leads to the neighbouring pages. A list of one page has none. */
export function Pager({ page }: { page: VolumePage }) {
  const { t } = useTranslationRef(berthTranslationRef);
  if (!page.previous && !page.next) {
    return null;
  }
  return (
    <Flex justify="end" align="center" gap="3">
      <Text color="secondary" aria-live="polite">
        {t('pager.page', { number: String(page.number) })}
      </Text>
      <Button
        variant="secondary"
        iconStart={<RiArrowLeftSLine aria-hidden />}
        isDisabled={!page.previous}
        onPress={page.previous}
      >
        {t('pager.previous')}
      </Button>
      <Button
        variant="secondary"
        iconEnd={<RiArrowRightSLine aria-hidden />}
        isDisabled={!page.next}
        onPress={page.next}
      >
        {t('pager.next')}
      </Button>
    </Flex>
  );
}
