import { createTranslationRef } from '@backstage/core-plugin-api/alpha';
import { poolMessages } from './messages/poolMessages';
import { sharedMessages } from './messages/sharedMessages';
import { storageMessages } from './messages/storageMessages';
import { volumeMessages } from './messages/volumeMessages';

/**
 * Every text of Berth's pages. Findings and estimates are worded by the backend.
 *
 * @public
 */
export const berthTranslationRef = createTranslationRef({
  id: 'berth',
  messages: {
    ...sharedMessages,
    ...volumeMessages,
    ...storageMessages,
    ...poolMessages,
  },
});
