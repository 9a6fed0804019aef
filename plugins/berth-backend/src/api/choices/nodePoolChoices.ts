import { Choice, ChoiceQuery } from '@berth/backstage-plugin-berth-common';
import { Chooser } from './Chooser';

/** The node pools that are open to the caller's new projects. */
export function nodePoolChoices(
  { cluster = '' }: ChoiceQuery,
  chooser: Chooser,
): Choice[] {
  const pools =
    chooser.options.config.kubernetes.find(({ name }) => name === cluster)
      ?.nodePools ?? [];
  return pools
    .filter(
      ({ groups }) =>
        chooser.isWritable({ cluster }) && chooser.belongsTo(groups),
    )
    .map(({ name }) => ({ value: name }));
}
