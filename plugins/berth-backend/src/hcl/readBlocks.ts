import { HclBody, HclEntry } from './HclBody';

export interface HclBlock {
  /** Absent when the block has none, or a template writes it. */
  label?: string;
  /** Absent when a plain value stands where the block should. */
  body?: HclBody;
  /** A template may leave the block out, or repeat it. */
  conditional: boolean;
  line: number;
  column: number;
}

/** The blocks of one type that have no label. */
export function readBlocks(body: HclBody, type: string): HclBlock[] {
  return body.entries.filter(entry => entry.key === type).flatMap(toBlocks);
}

/** The blocks of one type that have one label. */
export function readLabelledBlocks(body: HclBody, type: string): HclBlock[] {
  return readBlocks(body, type).flatMap(outer => {
    if (!outer.body) return [outer];
    const { entries, incomplete } = outer.body;
    // Plain values in place of labels mean that the label was left out.
    if (entries.some(entry => entry.value.kind === 'literal')) {
      return [{ ...outer, body: undefined }];
    }
    const blocks = entries.flatMap(entry =>
      toBlocks(entry).map(block => ({
        ...block,
        label: entry.key,
        conditional: outer.conditional || block.conditional,
      })),
    );
    const hidesMore =
      incomplete && entries.every(entry => entry.key !== undefined);
    return hidesMore ? [...blocks, { ...outer, body: unknownBody() }] : blocks;
  });
}

// JSON writes repeated blocks as a list of objects.
function toBlocks({ value, conditional, line, column }: HclEntry): HclBlock[] {
  return (value.kind === 'list' ? value.items : [value]).map(item => {
    const body = item.kind === 'unknown' ? unknownBody() : item;
    return {
      body: body.kind === 'body' ? body : undefined,
      conditional,
      line,
      column,
    };
  });
}

function unknownBody(): HclBody {
  return { kind: 'body', entries: [], incomplete: true };
}
