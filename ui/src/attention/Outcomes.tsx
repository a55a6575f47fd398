import { CircleAlert, CircleCheck, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schema } from '../api/client';
import { IconButton } from '../kit/Button';
import { counted } from '../kit/words';

export type Outcome = Schema<'Retried'> & {
  /** Undefined for an incident further down than the list had been read. */
  step: Schema<'Incident'> | undefined;
};

/** How each step of a bulk retry went. Those that went through have left the list, so they are named here. */
export function Outcomes({ outcomes, onClose }: { outcomes: Outcome[]; onClose: () => void }): ReactNode {
  const mended = outcomes.filter(({ failure }) => !failure).length;
  return (
    <section className="outcomes card" aria-label="Outcome of the retry">
      <div className="row">
        <h2 role="status">
          {mended} of {counted(outcomes.length, 'step')} went through.
        </h2>
        <span className="push" />
        <IconButton small label="Close the outcome" icon={X} onPress={onClose} />
      </div>
      <ul tabIndex={0} aria-label="Each outcome">
        {outcomes.map(({ id, step, failure }) => {
          const Icon = failure ? CircleAlert : CircleCheck;
          return (
            <li key={id} data-tone={failure ? 'red' : 'green'}>
              <Icon aria-hidden className="toned" />
              <span>
                {step ? [step.subject?.title, step.step].filter(Boolean).join(' · ') : 'A step further down'}
              </span>
              <span className="toned prose">{failure ?? 'Went through.'}</span>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
