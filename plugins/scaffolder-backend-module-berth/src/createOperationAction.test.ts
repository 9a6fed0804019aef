import { claimExpandOperation } from '@berth/backstage-plugin-berth-common';
import { createOperationAction } from './createOperationAction';

describe('createOperationAction', () => {
  it('tells the scaffolder of its inputs and its outputs', () => {
    const { schema } = createOperationAction({
      definition: claimExpandOperation,
    });
    expect(schema.input.required).toContain('size');
    expect(schema.output.required).toContain('changed');
  });
});
