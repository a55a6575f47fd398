/** What the lists share. */
import { type ReactNode, useState } from 'react';
import type { Schema } from '../api/client';
import { refresh } from '../api/queries';
import type { Command } from '../commands/registry';
import { TextField } from '../kit/fields';
import { FormDialog } from '../kit/FormDialog';
import { announce } from '../kit/toast';
import { applicationPath, exchangePath, navigate, requestPath } from '../shell/routes';

type Subject = Schema<'Subject'> | null | undefined;

function pathOf({ requestId, applicationId, exchangeId }: Schema<'Subject'>): string {
  if (exchangeId) return exchangePath(exchangeId);
  return applicationId ? applicationPath(applicationId) : requestPath(requestId ?? '');
}

export function SubjectLink({
  subject,
  none = 'No request',
}: {
  subject: Subject;
  none?: string;
}): ReactNode {
  if (!subject) return <span className="attention-subject faint">{none}</span>;
  return (
    <a className="attention-subject" href={`#${pathOf(subject)}`}>
      {subject.title}
    </a>
  );
}

export function openSubject(subject: Subject): Command[] {
  if (!subject) return [];
  const label = `Open the ${subject.exchangeId ? 'exchange' : subject.applicationId ? 'application' : 'request'}`;
  return [{ label, shortcut: 'Enter', run: () => navigate(pathOf(subject)) }];
}

interface ReasonProps {
  verb: string;
  subtitle: string;
  consequence: string;
  done: string;
  send: (reason: string) => Promise<unknown>;
}

/** Confirms giving something up, and asks why for the record. */
export function ReasonDialog({ verb, subtitle, consequence, done, send }: ReasonProps): ReactNode {
  const [reason, setReason] = useState('');
  const submit = async (): Promise<void> => {
    await send(reason).finally(refresh);
    announce(done);
  };
  return (
    <FormDialog title={verb} subtitle={subtitle} submitLabel={verb} isDestructive onSubmit={submit}>
      <p className="soft">{consequence}</p>
      <TextField
        label="Reason"
        name="reason"
        rows={3}
        isRequired
        autoFocus
        value={reason}
        onChange={setReason}
      />
    </FormDialog>
  );
}
