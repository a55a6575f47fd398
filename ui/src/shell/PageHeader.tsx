import type { ReactNode } from 'react';

interface Props {
  title: string;
  /** How much the screen holds, in words. */
  count?: string;
  children?: ReactNode;
}

export function PageHeader({ title, count, children }: Props): ReactNode {
  return (
    <header className="page-header">
      <title>{`${title} · Laneway`}</title>
      <h1>{title}</h1>
      <span className="page-count faint" role="status" aria-label="Count">
        {count}
      </span>
      {children}
    </header>
  );
}
