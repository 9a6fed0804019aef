import { Severity } from '@berth/backstage-plugin-berth-common';
import {
  RiAlertFill,
  RiCheckboxCircleFill,
  RiCloseCircleFill,
  RiInformationFill,
} from '@remixicon/react';
import styles from './StatusLabel.module.css';

const icons = {
  ok: RiCheckboxCircleFill,
  info: RiInformationFill,
  warning: RiAlertFill,
  critical: RiCloseCircleFill,
};

/** A state in words, with an icon whose shape says as much as its colour. */
export function StatusLabel(props: {
  status: Severity | 'ok';
  children: string;
}) {
  const Icon = icons[props.status];
  return (
    <span className={styles.label} data-status={props.status}>
      <Icon size={16} aria-hidden />
      {props.children}
    </span>
  );
}
