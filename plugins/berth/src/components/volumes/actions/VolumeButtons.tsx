import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Volume, VolumeAction } from '@berth/backstage-plugin-berth-common';
import {
  RiCameraLine,
  RiDeleteBinLine,
  RiExpandDiagonalLine,
  RiPlugLine,
} from '@remixicon/react';
import { berthTranslationRef } from '../../../translation';
import { TemplateButton } from '../../links/TemplateButton';
import { templateFor } from './templateFor';
import styles from './VolumeButtons.module.css';

const BUTTONS = [
  ['expand', RiExpandDiagonalLine],
  ['snapshot', RiCameraLine],
  ['mount', RiPlugLine],
  ['delete', RiDeleteBinLine],
] as const;

/** A button to a prefilled template for each thing that the viewer may do with a volume. */
export function VolumeButtons(props: {
  volume: Volume;
  allowed: VolumeAction[];
}) {
  const { t } = useTranslationRef(berthTranslationRef);
  return (
    <div className={styles.buttons}>
      {BUTTONS.filter(([action]) => props.allowed.includes(action)).map(
        ([action, Icon]) => (
          <TemplateButton
            key={action}
            {...templateFor(action, props.volume)}
            icon={<Icon aria-hidden />}
          >
            {t(`action.${action}`)}
          </TemplateButton>
        ),
      )}
    </div>
  );
}
