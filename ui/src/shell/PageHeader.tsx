import type { ReactNode } from 'react';

interface Props {
  title: string;
  tabs?: ReactNode;
  /** How much the screen holds, in words. */
  count?: string;
  children?: ReactNode;
}

export function PageHeader({ title, tabs, count, children }: Props): ReactNode {
  return (
    <header className="page-header">
      <title>{`${title} · Laneway`}</title>
      <h1>{title}</h1>
      {tabs}
      <span className="page-count faint" role="status" aria-label="Count">
        {count}
      </span>
      {children}
    </header>
  );
}
