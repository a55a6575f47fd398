import { useQuery } from '@tanstack/react-query';
import { ChevronRight, Eye, EyeOff, Hourglass, Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, body, type Schema } from '../api/client';
import { perform, useJobs } from '../api/perform';
import { type Command, useCommands } from '../commands/registry';
import { Button } from '../kit/Button';
import { Loaded } from '../kit/states';
import { counted } from '../kit/words';
import { openEditRequest } from '../request/RequestDialog';
import { FlagBadges } from '../request/status';
import { QUEUE_PATH } from '../shell/routes';
import { CaseTabs } from './CaseTabs';
import { Details } from './Details';
import { Files } from './Files';
import { MirrorAge, MirrorProblem } from './Mirror';
import './case.css';

interface Place {
  /** A file's id, or its number. */
  fileId?: string;
  /** The tab to open at. */
  tab?: string;
}

export function CasePage({ id, ...place }: Place & { id: string }): ReactNode {
  const query = useQuery({
    queryKey: ['request', id],
    queryFn: ({ signal }) => body(api.GET('/api/requests/{id}', { params: { path: { id } }, signal })),
  });
  return (
    <Loaded query={query} what="the request" wayOut={<a href={`#${QUEUE_PATH}`}>Back to the queue</a>}>
      {(request) => <Case request={request} {...place} />}
    </Loaded>
  );
}

function Case({ request, fileId, tab = 'swimlane' }: Place & { request: Schema<'RequestPage'> }): ReactNode {
  const [isEnlarged, setEnlarged] = useState(false);
  const [shownTab, showTab] = useState(tab);
  const jobs = useJobs();
  const { id, files, watching } = request;
  const file = files.find((each) => each.id === fileId || each.number === fileId) ?? files[0];

  const edit: Command = { label: 'Edit', icon: Pencil, shortcut: 'e', run: () => openEditRequest(request) };
  const watch: Command = {
    label: watching ? 'Stop watching' : 'Watch',
    icon: watching ? EyeOff : Eye,
    shortcut: 'w',
    run: () =>
      jobs.start('watch', () =>
        perform(
          body(
            api.PUT('/api/requests/{id}/watch', { params: { path: { id } }, body: { watching: !watching } }),
          ),
        ),
      ),
  };

  useCommands('Request', [...(request.canEdit ? [edit] : []), watch]);

  const title = file?.number ?? request.title;
  return (
    <>
      <header className="page-header case-header">
        <title>{`${title} · Laneway`}</title>
        <a className="soft" href={`#${QUEUE_PATH}`} aria-label="Back to Queue">
          Queue
        </a>
        <ChevronRight aria-hidden className="faint" />
        <h1>{title}</h1>
        {files.length > 1 && (
          <span className="faint truncate">and {counted(files.length - 1, 'other file')}</span>
        )}
        <FlagBadges flags={request.flags} />
        <span className="push" />
        {request.mirror && <MirrorAge id={id} mirror={request.mirror} />}
        <Button variant="quiet" icon={watch.icon} isPending={jobs.isBusy('watch')} onPress={watch.run}>
          {watch.label}
        </Button>
        {request.canEdit && (
          <Button variant="quiet" icon={edit.icon} onPress={edit.run}>
            {edit.label}
          </Button>
        )}
      </header>
      <div className="case">
        <div className="case-work stack">
          <MirrorProblem request={request} />
          <p className="waiting-for" role="status" aria-label="Waiting for">
            <Hourglass aria-hidden />
            {(file ?? request).waitingFor}
          </p>
          {file && !isEnlarged && (
            <Files
              request={request}
              file={file}
              onShowFee={shownTab === 'fees' ? undefined : () => showTab('fees')}
            />
          )}
          <CaseTabs
            request={request}
            file={file}
            selected={shownTab}
            onSelect={showTab}
            isEnlarged={isEnlarged}
            onEnlarge={setEnlarged}
          />
        </div>
        {!isEnlarged && <Details request={request} />}
      </div>
    </>
  );
}
