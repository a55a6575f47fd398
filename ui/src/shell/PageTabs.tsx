import type { ReactNode } from 'react';
import '../queue/queue.css';

interface Props {
  label: string;
  tabs: { label: string; path: string }[];
  /** The path of the open one. */
  current: string;
}

/** Leads to the screens that share a place in the left bar. */
export function PageTabs({ label, tabs, current }: Props): ReactNode {
  if (tabs.length < 2) return null;
  return (
    <nav className="queue-tabs" aria-label={label}>
      {tabs.map(({ label: name, path }) => (
        <a key={path} href={`#${path}`} aria-current={path === current ? 'page' : undefined}>
          {name}
        </a>
      ))}
    </nav>
  );
}
