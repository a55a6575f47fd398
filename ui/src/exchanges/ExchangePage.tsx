import { useQuery } from '@tanstack/react-query';
import {
  ChartGantt,
  Copy,
  FileText,
  ListChecks,
  MailCheck,
  Paperclip,
  Route,
  ScrollText,
  Siren,
  Workflow,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, body, type Schema } from '../api/client';
import { CLOCK_INTERVAL_MS } from '../api/queries';
import { FileRecord } from '../case/FileRecord';
import { useViewChoice, type View, ViewTabs } from '../case/ViewTabs';
import { WaitingFor } from '../case/WaitingFor';
import { type Command, useCommands } from '../commands/registry';
import { DiagramTab } from '../diagram/lazy';
import { CommandButtons } from '../kit/CommandButtons';
import { copy } from '../kit/copy';
import { Loaded } from '../kit/states';
import { useFallbackFocus } from '../kit/useFallbackFocus';
import { fileSize } from '../kit/words';
import { InnerHeader } from '../shell/InnerHeader';
import { applicationPath, EXCHANGES_PATH, navigate } from '../shell/routes';
import { SwimlaneTab } from '../swimlane/SwimlaneTab';
import { Details } from './Details';
import { Log } from './Log';
import { offersFor, withNextStep } from './offers';
import { canRecover, StatusBadge } from './status';
import { Steps } from './Steps';
import './exchanges.css';

type Page = Schema<'ExchangePage'>;

export function ExchangePage({ id }: { id: string }): ReactNode {
  const query = useQuery({
    queryKey: ['exchange', id],
    queryFn: ({ signal }) => body(api.GET('/api/exchanges/{id}', { params: { path: { id } }, signal })),
    refetchInterval: CLOCK_INTERVAL_MS,
  });
  return (
    <Loaded
      query={query}
      what="the exchange"
      wayOut={<a href={`#${EXCHANGES_PATH}`}>Back to the exchanges</a>}
    >
      {(page) => <Exchange page={page} />}
    </Loaded>
  );
}

function waysFrom({ correlationId, applicationId }: Page['exchange']): Command[] {
  const ways: Command[] = [];
  if (correlationId)
    ways.push({
      label: 'Copy the correlation id',
      icon: Copy,
      shortcut: 'c',
      run: () => copy('correlation id', correlationId),
    });
  if (applicationId)
    ways.push({
      label: 'Open its application',
      icon: Route,
      shortcut: 'f',
      run: () => navigate(applicationPath(applicationId)),
    });
  return ways;
}

function Exchange({ page }: { page: Page }): ReactNode {
  const { exchange, standing } = page;
  const choice = useViewChoice();
  useCommands('Exchange', [...withNextStep(offersFor(page)), ...waysFrom(exchange)]);

  const owner = { kind: 'exchanges', id: exchange.id } as const;
  const views: View[] = [
    { label: 'Swimlane', icon: ChartGantt, content: <SwimlaneTab owner={owner} /> },
    { label: 'Diagram', icon: Workflow, content: <DiagramTab owner={owner} /> },
    { label: 'Steps', icon: ListChecks, content: <Steps exchange={exchange} /> },
    { label: 'Log', icon: ScrollText, content: <Log exchange={exchange} /> },
    {
      label: 'Files',
      icon: Paperclip,
      count: exchange.steps.flatMap(({ files }) => files).length,
      content: <Files exchange={exchange} />,
    },
  ];
  return (
    <>
      <InnerHeader title={exchange.number} trail={[{ label: 'Exchanges', path: EXCHANGES_PATH }]}>
        <span className="soft truncate">{exchange.description}</span>
      </InnerHeader>
      <div className="case">
        <div className="case-work stack">
          <WaitingFor isStopped={canRecover(page)} hasEnded={exchange.status === 'C'}>
            {standing.waitingFor}
          </WaitingFor>
          {!choice.isEnlarged && <Standing page={page} />}
          <ViewTabs subject="Exchange" views={views} {...choice} />
        </div>
        {!choice.isEnlarged && <Details page={page} />}
      </div>
    </>
  );
}

function Standing({ page }: { page: Page }): ReactNode {
  const { number, status, alert } = page.exchange;
  const { waited, since, step, deadline, waitingFor, hasLateNotification } = page.standing;
  const [panel, setPanel] = useState<HTMLElement | null>(null);
  useFallbackFocus(panel);
  const facts =
    status === 'C' ? [since.text] : [`for ${waited}`, step, deadline && `Times out ${deadline.text}`];
  return (
    <>
      <section
        ref={setPanel}
        className="card standing-row row"
        tabIndex={-1}
        aria-label={`Exchange ${number}`}
      >
        <span className="file-state" role="status" aria-label="Status">
          <StatusBadge status={status} />
        </span>
        <span className="faint file-since truncate" title={`Since ${since.text}`}>
          {facts.filter(Boolean).join(' · ')}
        </span>
        <CommandButtons offers={offersFor(page)} />
      </section>
      {hasLateNotification ? (
        <p className="notice" data-tone="blue" role="note">
          <MailCheck aria-hidden />A notification came after the time-out. It is under Steps, and Recover can
          use it.
        </p>
      ) : (
        alert &&
        alert !== waitingFor && (
          <p className="notice" data-tone="amber" role="note">
            <Siren aria-hidden />
            {alert}
          </p>
        )
      )}
    </>
  );
}

function Files({ exchange: { id, steps, erased } }: { exchange: Page['exchange'] }): ReactNode {
  const files = steps.flatMap(({ files: own, system }) => own.map((file) => ({ ...file, system })));
  if (files.length === 0)
    return (
      <p className="records-empty">
        {erased ? 'Any files were erased with the payloads.' : 'No file was received or written.'}
      </p>
    );
  return (
    <ul className="records exchange-files" aria-label="Files">
      {files.map(({ code, name, mediaType, size, system }) => (
        <FileRecord
          key={code}
          icon={FileText}
          name={name}
          facts={[system, mediaType, fileSize(size)]}
          path={`/datafilesets/${id}/datafiles/${encodeURIComponent(code)}/data`}
        />
      ))}
    </ul>
  );
}
