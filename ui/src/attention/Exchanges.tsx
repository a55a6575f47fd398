/** Exchanges that need a person, and notifications that fitted none. */
import { Braces, CircleCheck, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, type Schema } from '../api/client';
import { refresh } from '../api/queries';
import { offersFor, withNextStep } from '../exchanges/offers';
import { PayloadText } from '../exchanges/PayloadView';
import { type Row, StatusBadge } from '../exchanges/status';
import { CommandButtons, type Offer } from '../kit/CommandButtons';
import { Copyable } from '../kit/copy';
import { Dialog, openDialog } from '../kit/Dialog';
import { FactList } from '../kit/FactList';
import { FormDialog } from '../kit/FormDialog';
import { RowList } from '../kit/RowList';
import { Empty } from '../kit/states';
import { announce } from '../kit/toast';
import { openSubject, SubjectLink } from './parts';

type Unmatched = Schema<'UnmatchedNotification'>;

const subjectOf = ({ exchange: { id, number } }: Row): Schema<'Subject'> => ({
  exchangeId: id,
  title: number,
});

export function TroubledExchanges({ rows }: { rows: Row[] }): ReactNode {
  if (rows.length === 0)
    return (
      <Empty
        icon={CircleCheck}
        tone="green"
        title="No exchange needs a look"
        text="An exchange waits here when it fails or times out, when a call gets no answer, or when a sender contradicts itself."
      />
    );
  return (
    <RowList
      label="Exchanges"
      rows={rows.map((row) => ({ ...row, id: row.exchange.id }))}
      more={undefined}
      commandsOf={(row) => [...openSubject(subjectOf(row)), ...withNextStep(offersFor(row))]}
    >
      {(row) => (
        <>
          <SubjectLink subject={subjectOf(row)} />
          <div className="row-text">
            <div className="row">
              <strong className="truncate">{row.exchange.description}</strong>
              <StatusBadge status={row.exchange.status} />
            </div>
            <p className="prose">{row.exchange.alert}</p>
            <p className="eyebrow">
              {[row.standing.step, row.standing.system, `Since ${row.standing.since.text}`]
                .filter(Boolean)
                .join(' · ')}
            </p>
          </div>
          <CommandButtons small offers={offersFor(row)} />
        </>
      )}
    </RowList>
  );
}

function showDetails({ sender, at, correlationId, payload }: Unmatched): void {
  openDialog(
    <Dialog title="Notification details" wide>
      <div className="dialog-body stack">
        <FactList
          facts={{
            From: sender,
            When: at.text,
            'Correlation id': <Copyable what="correlation id" text={correlationId} />,
          }}
        />
        <PayloadText preview={payload} />
      </div>
    </Dialog>,
  );
}

function confirmDismissal({ id, sender, at }: Unmatched): void {
  const dismiss = async (): Promise<void> => {
    await api
      .POST('/api/attention/notifications/{id}/dismiss', { params: { path: { id } } })
      .finally(refresh);
    announce('The notification was dismissed.');
  };
  const verb = 'Dismiss this notification';
  openDialog(
    <FormDialog
      title={verb}
      subtitle={`${sender} · ${at.text}`}
      submitLabel={verb}
      isDestructive
      onSubmit={dismiss}
    >
      <p className="soft">
        It is erased, with its payload. If it was meant for an exchange that is still waiting, resume that one
        by hand first.
      </p>
    </FormDialog>,
  );
}

const offersOf = (notification: Unmatched): Offer[] => [
  {
    label: 'Dismiss this notification',
    verb: 'Dismiss',
    icon: Trash2,
    shortcut: 'x',
    run: () => confirmDismissal(notification),
  },
  {
    label: 'Show this notification’s details',
    verb: 'Details',
    icon: Braces,
    shortcut: 'd',
    run: () => showDetails(notification),
  },
];

export function UnmatchedNotifications({ rows }: { rows: Unmatched[] }): ReactNode {
  if (rows.length === 0)
    return (
      <Empty
        icon={CircleCheck}
        tone="green"
        title="Every notification found its exchange"
        text="A notification is kept here when no exchange has its correlation id."
      />
    );
  return (
    <RowList label="Unmatched notifications" rows={rows} more={undefined} commandsOf={offersOf}>
      {(notification) => (
        <>
          <SubjectLink subject={null} none="No exchange" />
          <div className="row-text">
            <strong>From {notification.sender}</strong>
            <p className="prose">
              It was refused, because its correlation id is unknown: {notification.correlationId}
            </p>
            <p className="eyebrow">{notification.at.text}</p>
          </div>
          <CommandButtons small offers={offersOf(notification)} />
        </>
      )}
    </RowList>
  );
}
