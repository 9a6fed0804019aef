/** Props for Recharts' parts, in the theme's tokens so that a chart follows light and dark. */
export const chartTheme = {
  series: 'var(--bui-accent-bg)',
  text: { fill: 'var(--bui-fg-secondary)', fontSize: 13 },
  tooltip: {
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
