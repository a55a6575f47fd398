import { CircleAlert, CircleCheck, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../kit/Button';
import { capitalised, counted } from '../kit/words';
import './attention.css';

/** How an action on several things went. */
export interface Report {
  /** Such as `retry`, `step` and `went through`. */
  action: string;
  noun: string;
  done: string;
  outcomes: { id: string; name: string; failure?: string | null }[];
}

/** Those that went through have left the list, so they are named here. */
export function Outcomes({
  action,
  noun,
  done,
  outcomes,
  onClose,
}: Report & { onClose: () => void }): ReactNode {
  const mended = outcomes.filter(({ failure }) => !failure).length;
  return (
    <section className="outcomes card" aria-label={`Outcome of the ${action}`}>
      <div className="row">
        <h2 role="status">
          {mended} of {counted(outcomes.length, noun)} {done}.
        </h2>
        <span className="push" />
        <IconButton small label="Close the outcome" icon={X} onPress={onClose} />
      </div>
      <ul tabIndex={0} aria-label="Each outcome">
        {outcomes
          .toSorted((a, b) => +!a.failure - +!b.failure)
          .map(({ id, name, failure }) => {
            const Icon = failure ? CircleAlert : CircleCheck;
            return (
              <li key={id} data-tone={failure ? 'red' : 'green'}>
                <Icon aria-hidden className="toned" />
                <span>{name}</span>
                <span className="toned prose">{failure ?? `${capitalised(done)}.`}</span>
              </li>
            );
          })}
      </ul>
    </section>
  );
}
