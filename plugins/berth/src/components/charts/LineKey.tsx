import { Flex, Text } from '@backstage/ui';
import { SVGProps } from 'react';

/** An entry of a chart's legend: a piece of the line, and what it stands for. */
export function LineKey(props: {
  line: SVGProps<SVGLineElement>;
  children: string;
}) {
  return (
    <Flex align="center" gap="2">
      <svg width={22} height={8} aria-hidden style={{ flex: 'none' }}>
        <line x2={22} y1={4} y2={4} {...props.line} />
      </svg>
      <Text variant="body-small" color="secondary">
        {props.children}
      </Text>
    </Flex>
  );
}
