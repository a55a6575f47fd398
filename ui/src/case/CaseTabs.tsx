import {
  Calculator,
  ChartGantt,
  History as HistoryIcon,
  type LucideIcon,
  Mail,
  Maximize2,
  MessageSquare,
  MessageSquarePlus,
  Minimize2,
  Paperclip,
  Workflow,
} from 'lucide-react';
import { lazy, type ReactNode, Suspense, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import type { Schema } from '../api/client';
import { useSession } from '../api/queries';
import { useCommands } from '../commands/registry';
import { FeeTab } from '../fees/FeeTab';
import { IconButton } from '../kit/Button';
import { ErrorBoundary } from '../kit/ErrorBoundary';
import { Loading } from '../kit/states';
import { Letters } from '../letters/Letters';
import { useLetters } from '../letters/queries';
import { SwimlaneTab } from '../swimlane/SwimlaneTab';
import { Attachments } from './Attachments';
import { History } from './History';
import { Notes } from './Notes';
import './records.css';

// bpmn-js is as large as the rest of the console, and most visits never open it.
const DiagramTab = lazy(() => import('../diagram/DiagramTab'));

interface Props {
  request: Schema<'RequestPage'>;
  file: Schema<'FileView'> | undefined;
  /** A tab's label, in lower case. */
  selected: string;
  onSelect: (tab: string) => void;
  /** Whether the tabs have the whole page. */
  isEnlarged: boolean;
  onEnlarge: (isEnlarged: boolean) => void;
}

interface View {
  label: string;
  icon: LucideIcon;
  count?: number;
  content: ReactNode;
}

export function CaseTabs({ request, file, selected, onSelect, isEnlarged, onEnlarge }: Props): ReactNode {
  // Letters name the applicant, so ministries are given none.
  const hasLetters = useSession().me.role !== 'ministry' && request.opened;
  const letters = useLetters(request.id, hasLetters).data;
  // Kept here so that a look at another tab does not lose a half-written note.
  const [draft, setDraft] = useState('');
  const card = useRef<HTMLDivElement>(null);

  const tabs: View[] = [
    { label: 'Swimlane', icon: ChartGantt, content: <SwimlaneTab requestId={request.id} /> },
    { label: 'Diagram', icon: Workflow, content: <DiagramTab requestId={request.id} /> },
    { label: 'History', icon: HistoryIcon, content: <History request={request} /> },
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
  const shown = tabs.find(({ label }) => label.toLowerCase() === selected)?.label ?? 'Swimlane';
  const setSelected = (label: string): void => onSelect(label.toLowerCase());
  const writeNote = (): void => {
    flushSync(() => setSelected('Notes'));
    card.current?.querySelector('textarea')?.focus();
  };
  const enlarge = {
    label: isEnlarged ? 'Shrink this view' : 'Enlarge this view',
    icon: isEnlarged ? Minimize2 : Maximize2,
    shortcut: 'z',
    run: () => onEnlarge(!isEnlarged),
  };
  useCommands('Request', [
    enlarge,
    { label: 'Write a note', icon: MessageSquarePlus, shortcut: 'm', run: writeNote },
    ...tabs.map(({ label, icon }, index) => ({
      label: `Show ${label}`,
      icon,
      shortcut: String(index + 1),
      run: () => setSelected(label),
    })),
  ]);

  return (
    <Tabs
      ref={card}
      className="card case-tabs"
      selectedKey={shown}
      onSelectionChange={(key) => setSelected(String(key))}
    >
      <TabList className="tabs" aria-label="Views of the request">
        {tabs.map(({ label, icon: Icon, count }) => (
          <Tab key={label} id={label} className="tab">
            <Icon aria-hidden />
            {label}
            {count ? <span aria-hidden className="count" data-count={count} /> : null}
          </Tab>
        ))}
      </TabList>
      <div className="case-enlarge">
        <IconButton
          small
          label={enlarge.label}
          icon={enlarge.icon}
          shortcut={enlarge.shortcut}
          onPress={enlarge.run}
        />
      </div>
      {tabs.map(({ label, content }) => (
        <TabPanel key={label} id={label} className="case-panel">
          <ErrorBoundary>
            <Suspense fallback={<Loading what="the diagram" />}>{content}</Suspense>
          </ErrorBoundary>
        </TabPanel>
      ))}
    </Tabs>
  );
}
