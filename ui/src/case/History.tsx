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
import { Payload } from './Payload';
import { Timeline } from './Timeline';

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
  owner: Owner<'requests' | 'applications'>;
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
        <Timeline
          label="History, latest first"
          entries={entries.map((entry) => ({
            ...entry,
            icon: ICONS[entry.kind],
            facts: [entry.actor, namesParts && entry.fileNumber],
            details: <Payload {...entry} />,
          }))}
        />
      )}
    </Loaded>
  );
}
