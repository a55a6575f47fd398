import {
  ChartGantt,
  History as HistoryIcon,
  MessageSquare,
  MessageSquarePlus,
  Paperclip,
  Workflow,
} from 'lucide-react';
import { lazy, type ReactNode, Suspense, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { type Key, Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import type { Schema } from '../api/client';
import { useCommands } from '../commands/registry';
import { ErrorBoundary } from '../kit/ErrorBoundary';
import { Loading } from '../kit/states';
import { SwimlaneTab } from '../swimlane/SwimlaneTab';
import { Attachments } from './Attachments';
import { History } from './History';
import { Notes } from './Notes';
import './records.css';

// bpmn-js is as large as the rest of the console, and most visits never open it.
const DiagramTab = lazy(() => import('../diagram/DiagramTab'));

export function CaseTabs({ request }: { request: Schema<'RequestPage'> }): ReactNode {
  const [selected, setSelected] = useState<Key>('Swimlane');
  // Kept here so that a look at another tab does not lose a half-written note.
  const [draft, setDraft] = useState('');
  const card = useRef<HTMLDivElement>(null);

  const tabs = [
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
  const writeNote = (): void => {
    flushSync(() => setSelected('Notes'));
    card.current?.querySelector('textarea')?.focus();
  };
  useCommands('Case', [
    { label: 'Write a note', icon: MessageSquarePlus, shortcut: 'm', run: writeNote },
    ...tabs.map(({ label, icon }, index) => ({
      label: `Show ${label}`,
      icon,
      shortcut: String(index + 1),
      run: () => setSelected(label),
    })),
  ]);

  return (
    <Tabs ref={card} className="card case-tabs" selectedKey={selected} onSelectionChange={setSelected}>
      <TabList className="tabs" aria-label="Views of the request">
        {tabs.map(({ label, icon: Icon, count }) => (
          <Tab key={label} id={label} className="tab" aria-label={label}>
            <Icon aria-hidden />
            {label}
            {count ? <span className="count">{count}</span> : null}
          </Tab>
        ))}
      </TabList>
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
