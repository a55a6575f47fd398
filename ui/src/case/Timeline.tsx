import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Tone } from '../kit/states';
import { partsOf } from '../kit/words';
import './records.css';

export interface Happening {
  id: string | number;
  at: { text: string; local: string };
  icon: LucideIcon;
  tone?: Tone;
  text: string;
  why?: string | null;
  /** Who did it, and where. */
  facts: unknown[];
  details: ReactNode;
}

export function Timeline({ label, entries }: { label: string; entries: Happening[] }): ReactNode {
  return (
    <ol className="history" aria-label={label}>
      {entries.map(({ id, at, icon: Icon, tone, text, why, facts, details }, index) => {
        const { day, time } = partsOf(at);
        const previous = entries[index - 1];
        const isSameDay = previous && partsOf(previous.at).day === day;
        return (
          <li key={id}>
            <time dateTime={at.local}>
              <strong className={isSameDay ? 'visually-hidden' : undefined}>{day}</strong>{' '}
              <span className="faint numeric push">{time}</span>
            </time>
            <span className="history-icon" data-tone={tone}>
              <Icon aria-hidden />
            </span>
            <div>
              <p className="prose">{text}</p>
              {why && <p className="prose history-why">{why}</p>}
              <div className="history-meta">
                <span>{facts.filter(Boolean).join(' · ')}</span>
                {details}
              </div>
            </div>
          </li>
        );
      })}
    </ol>
  );
}
