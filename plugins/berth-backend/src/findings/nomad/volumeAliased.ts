import { listInWords } from '../listInWords';
import { Rule } from '../Rule';
import { nomadCommand } from './nomadCommand';
import { CsiVolumeSubject } from './subjects';

export const volumeAliased: Rule<CsiVolumeSubject> = ({
  volume,
  aliases,
  region,
}) => {
  if (aliases.length === 0) {
    return undefined;
  }
  // Whoever reads this volume may not be allowed to know those of other namespaces.
  const others = aliases.map(({ id, namespace }) =>
    namespace === volume.namespace ? id : 'a volume in another namespace',
  );
  return {
    code: 'volume-aliased',
    severity: 'warning',
    summary: `${volume.id} shares the disk ${volume.externalId} with ${listInWords(others)}, so deleting one destroys the data of all.`,
    fix: {
      description:
        'Keep one and deregister the others, which leaves the disk alone. Never delete them. For this one:',
      command: nomadCommand(
        'volume deregister',
        { region, namespace: volume.namespace },
        volume.id,
      ),
    },
  };
};
