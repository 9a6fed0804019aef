/** The portal's mark: a box in its berth. */
export function BerthMark({ size = 24 }: { size?: number }) {
  return (
    <svg viewBox="0 0 32 32" width={size} height={size} aria-hidden>
      <rect width="32" height="32" rx="7" fill="#1d5fb4" />
      <path
        d="M8 9v15h16V9"
        fill="none"
        stroke="#fff"
        strokeWidth="3"
        strokeLinecap="round"
        strokeLinejoin="round"
      />
      <rect x="12.5" y="12" width="7" height="7.5" rx="1.5" fill="#fff" />
    </svg>
  );
}
