import { Braces, CircleCheck, Play, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, body, type Schema } from '../api/client';
import { useJobs } from '../api/perform';
import { refresh } from '../api/queries';
import type { Command } from '../commands/registry';
import { Button } from '../kit/Button';
import { Code } from '../kit/Code';
import { Dialog, openDialog } from '../kit/Dialog';
import { FactList } from '../kit/FactList';
import { RowList } from '../kit/RowList';
import { Empty, Loaded } from '../kit/states';
import { announce } from '../kit/toast';
import { useLongList } from '../kit/useLongList';
import { openSubject, ReasonDialog, SubjectLink } from './parts';

type Message = Schema<'RefusedMessage'>;

async function replay({ id }: Message): Promise<void> {
  await api.POST('/api/attention/messages/{id}/replay', { params: { path: { id } } }).finally(refresh);
  announce('The message was delivered.');
}

function confirmDismissal({ id, label, at }: Message): void {
  openDialog(
    <ReasonDialog
      verb="Dismiss this message"
      subtitle={`${label} · ${at.text}`}
      consequence="It leaves this list and is never delivered."
      done="The message was dismissed."
      send={(reason) =>
        api.POST('/api/attention/messages/{id}/dismiss', { params: { path: { id } }, body: { reason } })
      }
    />,
  );
}

function showDetails({ name, sender, at, reason, payload }: Message): void {
  openDialog(
    <Dialog title="Message details" wide>
      <div className="dialog-body stack">
        <FactList facts={{ Name: name, From: sender, When: at.text, 'Why refused': reason }} />
        <Code value={payload} />
      </div>
    </Dialog>,
  );
}

export function RefusedMessages(): ReactNode {
  const list = useLongList(['refused'], (query, signal) =>
    body(api.GET('/api/attention/messages', { params: { query }, signal })),
  );
  const jobs = useJobs();
  const start = (message: Message): void => jobs.start(`replay ${message.id}`, () => replay(message));
  const commandsOf = (message: Message): Command[] => [
    ...openSubject(message.subject),
    ...(message.canReplay
      ? [{ label: 'Replay this message', icon: Play, shortcut: 'r', run: () => start(message) }]
      : []),
    { label: 'Dismiss this message', icon: Trash2, shortcut: 'x', run: () => confirmDismissal(message) },
    { label: 'Show this message’s details', icon: Braces, shortcut: 'd', run: () => showDetails(message) },
  ];

  return (
    <Loaded query={list} what="the refused messages">
      {(rows) =>
        rows.length === 0 ? (
          <Empty
            icon={CircleCheck}
            tone="green"
            title="No message was refused"
            text="When another system sends a message that fits no request, it is kept here to be replayed."
          />
        ) : (
          <RowList label="Refused messages" rows={rows} more={list.more} commandsOf={commandsOf}>
            {(message) => (
              <>
                <SubjectLink subject={message.subject} />
                <div className="row-text">
                  <strong>{message.label}</strong>
                  <p className="prose">{message.why}</p>
                  <p className="eyebrow">
                    {message.sender} · {message.at.text}
                    {!message.canReplay && ' · Only part of it was kept, so it cannot be replayed'}
                  </p>
                </div>
                <div className="row row-buttons">
                  <Button small variant="quiet" icon={Braces} onPress={() => showDetails(message)}>
                    Details
                  </Button>
                  <Button small variant="quiet" icon={Trash2} onPress={() => confirmDismissal(message)}>
                    Dismiss
                  </Button>
                  {message.canReplay && (
                    <Button
                      small
                      icon={Play}
                      isPending={jobs.isBusy(`replay ${message.id}`)}
                      onPress={() => start(message)}
                    >
                      Replay
                    </Button>
                  )}
                </div>
              </>
            )}
          </RowList>
        )
      }
    </Loaded>
  );
}
