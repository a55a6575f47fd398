import { ChevronRight } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import '../case/case.css';

interface Props {
  title: string;
  /** The screens above this one, the outermost first. */
  trail: { label: string; path: string }[];
  children?: ReactNode;
}

/** The heading of a screen that is reached from a list. */
export function InnerHeader({ title, trail, children }: Props): ReactNode {
  return (
    <header className="page-header case-header">
      <title>{`${title} · Laneway`}</title>
      {trail.map(({ label, path }, index) => (
        <Fragment key={path}>
          <a className="soft" href={`#${path}`} aria-label={index === 0 ? `Back to ${label}` : undefined}>
            {label}
          </a>
          <ChevronRight aria-hidden className="faint" />
        </Fragment>
      ))}
      <h1 className="truncate">{title}</h1>
      {children}
    </header>
  );
}
