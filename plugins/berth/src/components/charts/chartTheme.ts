/** Lines differ in their dashes as well as their colour. */
const LINES = [
  { stroke: 'var(--bui-accent-bg)' },
  { stroke: 'var(--bui-fg-positive)', strokeDasharray: '7 4' },
  { stroke: 'var(--bui-fg-warning)', strokeDasharray: '9 3 2 3' },
  { stroke: 'var(--bui-fg-primary)', strokeDasharray: '3 3' },
];

/** Props for Recharts' parts, in the theme's tokens so that a chart follows light and dark. */
export const chartTheme = {
  series: 'var(--bui-accent-bg)',
  line: (index: number) => ({ ...LINES[index % LINES.length], strokeWidth: 2 }),
  target: { stroke: 'var(--bui-fg-secondary)', strokeDasharray: '2 3' },
  grid: 'var(--bui-border-1)',
  text: { fill: 'var(--bui-fg-secondary)', fontSize: 13 },
  tooltip: {
    separator: ': ',
    isAnimationActive: false,
    cursor: { fill: 'var(--bui-bg-neutral-2)' },
    itemStyle: { color: 'var(--bui-fg-primary)', padding: 0 },
    contentStyle: {
      background: 'var(--bui-bg-neutral-1)',
      border: '1px solid var(--bui-border-1)',
      borderRadius: 'var(--bui-radius-2)',
      fontSize: 13,
    },
  },
};
