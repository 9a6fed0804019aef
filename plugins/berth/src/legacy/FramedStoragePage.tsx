import { Content, Header, Page } from '@backstage/core-components';
import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { StoragePage } from '../components/storage/StoragePage';
import { berthTranslationRef } from '../translation';

/** A legacy app leaves the header to each page. */
export function FramedStoragePage() {
  const { t } = useTranslationRef(berthTranslationRef);
  return (
    <Page themeId="tool">
      <Header title={t('storage.title')} />
      {/* The page brings its own margins at the sides. */}
      <Content style={{ paddingInline: 0 }}>
        <StoragePage />
      </Content>
    </Page>
  );
}
