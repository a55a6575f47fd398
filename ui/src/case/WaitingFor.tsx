import { Flag, Hourglass, OctagonAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import './case.css';

interface Props {
  /** It will not move until someone repairs it. */
  isStopped: boolean;
  hasEnded: boolean;
  children: string;
}

/** The sentence at the top of a page. */
export function WaitingFor({ isStopped, hasEnded, children }: Props): ReactNode {
  const Icon = isStopped ? OctagonAlert : hasEnded ? Flag : Hourglass;
  return (
    <p className="waiting-for" role="status" aria-label="Waiting for" data-stalled={isStopped || undefined}>
      <Icon aria-hidden />
      {children}
    </p>
  );
}
