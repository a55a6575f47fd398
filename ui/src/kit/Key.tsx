import type { ReactNode } from 'react';

const NAMES: Record<string, string> = {
  Mod: /Mac/.test(navigator.userAgent) ? '⌘' : 'Ctrl',
  Escape: 'Esc',
  ArrowUp: '↑',
  ArrowDown: '↓',
};

/** A shortcut such as `c` or `Mod+k`. A decorative one stays out of its control's accessible name. */
export function Key({ shortcut, decorative }: { shortcut: string; decorative?: boolean }): ReactNode {
  const parts = shortcut
    .split(/\+(?=.)/)
    .map((part) => NAMES[part] ?? (part.length === 1 ? part.toUpperCase() : part));
  const text = parts.join(' ');
  return decorative ? <kbd aria-hidden data-key={text} /> : <kbd>{text}</kbd>;
}
