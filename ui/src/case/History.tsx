import { useQuery } from '@tanstack/react-query';
import {
  Archive,
  ArchiveRestore,
  ArrowRight,
  Calculator,
  CalendarPlus,
  FilePlus,
  type LucideIcon,
  Mail,
  MessageSquare,
  Paperclip,
  Pencil,
  Send,
  Split,
  UserRound,
  Wallet,
  Workflow,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { api, body, type Schema } from '../api/client';
import type { Owner } from '../api/owner';
import { Loaded } from '../kit/states';
import { partsOf } from '../kit/words';
import { Payload } from './Payload';

const ICONS: Record<Schema<'EventKind'>, LucideIcon> = {
  created: FilePlus,
  edited: Pencil,
  assigned: UserRound,
  state: ArrowRight,
  opened: Split,
  closed: Archive,
  reopened: ArchiveRestore,
  extension: CalendarPlus,
  note: MessageSquare,
  attachment: Paperclip,
  message: Send,
  workflow: Workflow,
  fee: Calculator,
  payment: Wallet,
  letter: Mail,
};

interface Props {
  owner: Owner;
  /** Whether each entry says which file or service it is about. */
  namesParts: boolean;
}

export function History({ owner: { kind, id }, namesParts }: Props): ReactNode {
  const query = useQuery({
    queryKey: ['history', kind, id],
    queryFn: ({ signal }) => body(api.GET(`/api/${kind}/{id}/history`, { params: { path: { id } }, signal })),
  });
  return (
    <Loaded query={query} what="the history">
      {(entries) => (
        <ol className="history" aria-label="History, latest first">
          {entries.map((entry, index) => {
            const Icon = ICONS[entry.kind];
            const { day, time } = partsOf(entry.at);
            const previous = entries[index - 1];
            const isSameDay = previous && partsOf(previous.at).day === day;
            return (
              <li key={entry.id}>
                <time dateTime={entry.at.local}>
                  <strong className={isSameDay ? 'visually-hidden' : undefined}>{day}</strong>{' '}
                  <span className="faint numeric push">{time}</span>
                </time>
                <span className="history-icon">
                  <Icon aria-hidden />
                </span>
                <div>
                  <p className="prose">{entry.text}</p>
                  {entry.why && <p className="prose history-why">{entry.why}</p>}
                  <div className="history-meta">
                    <span>{[entry.actor, namesParts && entry.fileNumber].filter(Boolean).join(' · ')}</span>
                    <Payload {...entry} />
                  </div>
                </div>
              </li>
            );
          })}
        </ol>
      )}
    </Loaded>
  );
}
