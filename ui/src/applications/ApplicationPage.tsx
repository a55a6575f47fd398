import {
  ArrowLeftRight,
  ChartGantt,
  History as HistoryIcon,
  Paperclip,
  Route,
  UserRound,
  Workflow,
  Zap,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schema } from '../api/client';
import { useSession } from '../api/queries';
import { History } from '../case/History';
import { useViewChoice, type View, ViewTabs } from '../case/ViewTabs';
import { WaitingFor } from '../case/WaitingFor';
import { type Command, useCommands } from '../commands/registry';
import { DiagramTab } from '../diagram/lazy';
import { Loaded } from '../kit/states';
import { InnerHeader } from '../shell/InnerHeader';
import { applicationPath, APPLICATIONS_PATH, exchangePath, navigate } from '../shell/routes';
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

function waysFrom(
  { parentApplicationId: parentId, applicant, stages, exchangeId }: Schema<'Application'>,
  seesExchanges: boolean,
): Command[] {
  const childId = stages.findLast(({ applicationId }) => applicationId)?.applicationId;
  const relative = parentId ?? childId;
  const ways: Command[] = [];
  if (relative) {
    const label = parentId ? 'Open its journey' : 'Open its latest service';
    ways.push({ label, icon: Route, shortcut: 'f', run: () => navigate(applicationPath(relative)) });
  }
  if (exchangeId && seesExchanges)
    ways.push({
      label: 'Open its exchange',
      icon: ArrowLeftRight,
      shortcut: 'e',
      run: () => navigate(exchangePath(exchangeId)),
    });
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
  const choice = useViewChoice();
  const { isEnlarged } = choice;
  const { application, summary } = page;
  const { id, parentApplicationId: parentId, bill, requestForAction } = application;
  useCommands('Application', waysFrom(application, useSession().seesExchanges));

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

  const journey = parentId
    ? [{ label: `Journey ${summary.parentNumber}`, path: applicationPath(parentId) }]
    : [];
  return (
    <>
      <InnerHeader title={summary.number} trail={[{ label: 'Queue', path: APPLICATIONS_PATH }, ...journey]}>
        <span className="soft truncate">
          {[summary.serviceName, summary.applicant].filter(Boolean).join(' · ')}
        </span>
      </InnerHeader>
      <div className="case">
        <div className="case-work stack">
          <WaitingFor isStopped={Boolean(summary.stalled)} hasEnded={Boolean(application.endedAt)}>
            {summary.waitingFor}
          </WaitingFor>
          {!isEnlarged && (
            <>
              <Standing page={page} />
              {requestForAction && <OpenRequest request={requestForAction} />}
              {bill && <Bill bill={bill} expires={page.billExpires} />}
            </>
          )}
          <ViewTabs subject="Application" views={views} {...choice} />
        </div>
        {!isEnlarged && <Answers page={page} />}
      </div>
    </>
  );
}
