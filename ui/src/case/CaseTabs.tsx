import {
  Calculator,
  ChartGantt,
  History as HistoryIcon,
  Mail,
  MessageSquare,
  MessageSquarePlus,
  Paperclip,
  Workflow,
} from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Schema } from '../api/client';
import { useSession } from '../api/queries';
import { useCommands } from '../commands/registry';
import { DiagramTab } from '../diagram/lazy';
import { FeeTab } from '../fees/FeeTab';
import { Letters } from '../letters/Letters';
import { useLetters } from '../letters/queries';
import { SwimlaneTab } from '../swimlane/SwimlaneTab';
import { Attachments } from './Attachments';
import { History } from './History';
import { Notes } from './Notes';
import { type View, type ViewChoice, ViewTabs } from './ViewTabs';

interface Props extends ViewChoice {
  request: Schema<'RequestPage'>;
  file: Schema<'FileView'> | undefined;
}

export function CaseTabs({ request, file, ...choice }: Props): ReactNode {
  // Letters name the applicant, so ministries are given none.
  const hasLetters = useSession().me.role !== 'ministry' && request.opened;
  const letters = useLetters(request.id, hasLetters).data;
  // Kept here so that a look at another tab does not lose a half-written note.
  const [draft, setDraft] = useState('');
  const card = useRef<HTMLDivElement>(null);

  const owner = { kind: 'requests', id: request.id } as const;
  const tabs: View[] = [
    { label: 'Swimlane', icon: ChartGantt, content: <SwimlaneTab owner={owner} /> },
    { label: 'Diagram', icon: Workflow, content: <DiagramTab owner={owner} /> },
    {
      label: 'History',
      icon: HistoryIcon,
      content: <History owner={owner} namesParts={request.files.length > 1} />,
    },
    {
      label: 'Notes',
      icon: MessageSquare,
      count: request.notes.length,
      content: <Notes request={request} draft={draft} onDraft={setDraft} />,
    },
    {
      label: 'Attachments',
      icon: Paperclip,
      count: request.attachments.length,
      content: <Attachments request={request} />,
    },
  ];
  if (file?.ministry) tabs.push({ label: 'Fees', icon: Calculator, content: <FeeTab file={file} /> });
  if (hasLetters)
    tabs.push({
      label: 'Letters',
      icon: Mail,
      count: letters?.length,
      content: <Letters request={request} />,
    });
  const writeNote = (): void => {
    flushSync(() => choice.onSelect('notes'));
    card.current?.querySelector('textarea')?.focus();
  };
  useCommands('Request', [{ label: 'Write a note', icon: MessageSquarePlus, shortcut: 'm', run: writeNote }]);

  return <ViewTabs ref={card} subject="Request" views={tabs} {...choice} />;
}
