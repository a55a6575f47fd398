import { Braces, CircleCheck, Play, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, type Schema } from '../api/client';
import { useJobs } from '../api/perform';
import { refresh } from '../api/queries';
import { RESULTS } from '../applications/Triggers';
import type { Command } from '../commands/registry';
import { Badge } from '../kit/Badge';
import { Button } from '../kit/Button';
import { Code } from '../kit/Code';
import { Dialog, openDialog } from '../kit/Dialog';
import { FactList } from '../kit/FactList';
import { RowList } from '../kit/RowList';
import { Empty } from '../kit/states';
import { announce } from '../kit/toast';
import { inWords } from '../kit/words';
import { openSubject, ReasonDialog, SubjectLink } from './parts';

type Trigger = Schema<'ReceivedTrigger'>;

function titleOf({ childServiceCode: service, childState: state }: Trigger): string {
  return service && state ? `${inWords(service)}: ${inWords(state)}` : 'A message that could not be read';
}

function subjectOf({
  parentApplicationId: applicationId,
  parentApplicationNumber: title,
}: Trigger): Schema<'Subject'> | null {
  return title ? { applicationId, title } : null;
}

async function replay({ id }: Trigger): Promise<void> {
  await api.POST('/api/attention/triggers/{id}/replay', { params: { path: { id } } }).finally(refresh);
  announce('The trigger was replayed.');
}

function confirmDismissal(trigger: Trigger): void {
  const { id, at } = trigger;
  openDialog(
    <ReasonDialog
      verb="Dismiss this trigger"
      subtitle={`${titleOf(trigger)} · ${at.text}`}
      consequence="It leaves this list and moves no journey."
      done="The trigger was dismissed."
      send={(reason) =>
        api.POST('/api/attention/triggers/{id}/dismiss', { params: { path: { id } }, body: { reason } })
      }
    />,
  );
}

function showDetails({ at, reason, message, childApplicationId, parentApplicationId }: Trigger): void {
  openDialog(
    <Dialog title="Trigger details" wide>
      <div className="dialog-body stack">
        <FactList
          facts={{ When: at.text, Why: reason, Journey: parentApplicationId, From: childApplicationId }}
        />
        {message && <Code value={message} />}
      </div>
    </Dialog>,
  );
}

export function ParkedTriggers({ rows }: { rows: Trigger[] }): ReactNode {
  const jobs = useJobs();
  const canReplay = ({ message }: Trigger): boolean => message != null;
  const start = (trigger: Trigger): void => jobs.start(`trigger ${trigger.id}`, () => replay(trigger));
  const commandsOf = (trigger: Trigger): Command[] => [
    ...openSubject(subjectOf(trigger)),
    ...(canReplay(trigger)
      ? [{ label: 'Replay this trigger', icon: Play, shortcut: 'r', run: () => start(trigger) }]
      : []),
    { label: 'Dismiss this trigger', icon: Trash2, shortcut: 'x', run: () => confirmDismissal(trigger) },
    { label: 'Show this trigger’s details', icon: Braces, shortcut: 'd', run: () => showDetails(trigger) },
  ];

  if (rows.length === 0)
    return (
      <Empty
        icon={CircleCheck}
        tone="green"
        title="No trigger needs a look"
        text="A trigger is kept here if it cannot be read, fits no journey, or contradicts an earlier outcome."
      />
    );
  return (
    <RowList label="Parked triggers" rows={rows} more={undefined} commandsOf={commandsOf}>
      {(trigger) => (
        <>
          <SubjectLink subject={subjectOf(trigger)} none="No journey" />
          <div className="row-text">
            <div className="row">
              <strong className="truncate">{titleOf(trigger)}</strong>
              <Badge {...RESULTS[trigger.result]} />
            </div>
            <p className="prose">{trigger.reason}</p>
            <p className="eyebrow">{trigger.at.text}</p>
          </div>
          <div className="row row-buttons">
            <Button small variant="quiet" icon={Braces} onPress={() => showDetails(trigger)}>
              Details
            </Button>
            <Button small variant="quiet" icon={Trash2} onPress={() => confirmDismissal(trigger)}>
              Dismiss
            </Button>
            {canReplay(trigger) && (
              <Button
                small
                icon={Play}
                isPending={jobs.isBusy(`trigger ${trigger.id}`)}
                onPress={() => start(trigger)}
              >
                Replay
              </Button>
            )}
          </div>
        </>
      )}
    </RowList>
  );
}
