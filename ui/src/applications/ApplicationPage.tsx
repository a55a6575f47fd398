import {
  ChartGantt,
  ChevronRight,
  Flag,
  History as HistoryIcon,
  Hourglass,
  OctagonAlert,
  Paperclip,
  Route,
  UserRound,
  Workflow,
  Zap,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Schema } from '../api/client';
import { History } from '../case/History';
import { type View, ViewTabs } from '../case/ViewTabs';
import { type Command, useCommands } from '../commands/registry';
import { DiagramTab } from '../diagram/lazy';
import { Loaded } from '../kit/states';
import { applicationPath, APPLICATIONS_PATH, navigate } from '../shell/routes';
import { SwimlaneTab } from '../swimlane/SwimlaneTab';
import { Answers } from './Answers';
import { countDocuments, Documents } from './Documents';
import { showOwnList } from './filters';
import { FormContext } from './labels';
import { Bill, OpenRequest } from './Notices';
import { useApplication } from './queries';
import { Standing } from './Standing';
import { Triggers } from './Triggers';
import './applications.css';

export function ApplicationPage({ id }: { id: string }): ReactNode {
  return (
    <Loaded
      query={useApplication(id)}
      what="the application"
      wayOut={<a href={`#${APPLICATIONS_PATH}`}>Back to the queue</a>}
    >
      {(page) => (
        <FormContext value={page.form.fields ?? []}>
          <Application page={page} />
        </FormContext>
      )}
    </Loaded>
  );
}

function waysFrom({ parentApplicationId: parentId, applicant, stages }: Schema<'Application'>): Command[] {
  const childId = stages.findLast(({ applicationId }) => applicationId)?.applicationId;
  const relative = parentId ?? childId;
  const ways: Command[] = [];
  if (relative) {
    const label = parentId ? 'Open its journey' : 'Open its latest service';
    ways.push({ label, icon: Route, shortcut: 'f', run: () => navigate(applicationPath(relative)) });
  }
  if (applicant)
    ways.push({
      label: 'Show the applicant’s own list',
      icon: UserRound,
      shortcut: 'o',
      run: () => showOwnList(applicant),
    });
  return ways;
}

function Application({ page }: { page: Schema<'ApplicationPage'> }): ReactNode {
  const [isEnlarged, setEnlarged] = useState(false);
  const [tab, setTab] = useState('swimlane');
  const { application, summary } = page;
  const { id, parentApplicationId: parentId, bill, requestForAction } = application;
  useCommands('Application', waysFrom(application));

  const owner = { kind: 'applications', id } as const;
  const views: View[] = [
    { label: 'Swimlane', icon: ChartGantt, content: <SwimlaneTab owner={owner} /> },
    { label: 'Diagram', icon: Workflow, content: <DiagramTab owner={owner} /> },
    {
      label: 'History',
      icon: HistoryIcon,
      content: <History owner={owner} namesParts={summary.isJourney} />,
    },
    {
      label: 'Files',
      icon: Paperclip,
      count: countDocuments(application),
      content: <Documents application={application} />,
    },
  ];
  if (summary.isJourney) views.push({ label: 'Triggers', icon: Zap, content: <Triggers id={id} /> });

  const Icon = summary.stalled ? OctagonAlert : application.endedAt ? Flag : Hourglass;
  return (
    <>
      <header className="page-header case-header">
        <title>{`${summary.number} · Laneway`}</title>
        <a className="soft" href={`#${APPLICATIONS_PATH}`} aria-label="Back to Queue">
          Queue
        </a>
        <ChevronRight aria-hidden className="faint" />
        {parentId && (
          <>
            <a className="soft" href={`#${applicationPath(parentId)}`}>
              Journey {summary.parentNumber}
            </a>
            <ChevronRight aria-hidden className="faint" />
          </>
        )}
        <h1>{summary.number}</h1>
        <span className="soft truncate">
          {[summary.serviceName, summary.applicant].filter(Boolean).join(' · ')}
        </span>
      </header>
      <div className="case">
        <div className="case-work stack">
          <p
            className="waiting-for"
            role="status"
            aria-label="Waiting for"
            data-stalled={summary.stalled ? true : undefined}
          >
            <Icon aria-hidden />
            {summary.waitingFor}
          </p>
          {!isEnlarged && (
            <>
              <Standing page={page} />
              {requestForAction && <OpenRequest request={requestForAction} />}
              {bill && <Bill bill={bill} expires={page.billExpires} />}
            </>
          )}
          <ViewTabs
            subject="Application"
            views={views}
            selected={tab}
            onSelect={setTab}
            isEnlarged={isEnlarged}
            onEnlarge={setEnlarged}
          />
        </div>
        {!isEnlarged && <Answers page={page} />}
      </div>
    </>
  );
}
