import { TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, body, type Schema } from '../api/client';
import { refresh } from '../api/queries';
import { useListener } from '../exchanges/Listener';
import { Button } from '../kit/Button';
import { Copyable } from '../kit/copy';
import { closeDialog, Dialog, openDialog } from '../kit/Dialog';
import { FactList } from '../kit/FactList';
import { TextField, Ticks } from '../kit/fields';
import { FormDialog } from '../kit/FormDialog';
import { announce } from '../kit/toast';
import { useIntegrations } from './queries';

type Sender = Schema<'Sender'>;
type Grant = Schema<'Grant'>;

export const GRANTS: { id: Grant; label: string }[] = [
  { id: 'notification IP', label: 'Send notifications' },
  { id: 'exchange IP', label: 'Start and read exchanges' },
  { id: 'data file IP', label: 'Download files' },
];

/** Without a `sender`, it adds one. */
export function SenderDialog({ sender }: { sender?: Sender }): ReactNode {
  const [name, setName] = useState('');
  const [grants, setGrants] = useState<Grant[]>(sender?.grants ?? ['notification IP']);
  const [integrations, setIntegrations] = useState(sender?.integrations ?? []);
  const known = useIntegrations().data ?? [];
  const submit = async (): Promise<ReactNode> => {
    if (!sender)
      return (
        <Secret
          {...await body(api.POST('/senders', { body: { name, grants, integrations } })).finally(refresh)}
        />
      );
    await api
      .PUT('/senders/{name}', { params: { path: { name: sender.name } }, body: { grants, integrations } })
      .finally(refresh);
    announce(`The rights of ${sender.name} were saved.`);
    return null;
  };
  return (
    <FormDialog
      title={sender ? 'Change rights' : 'New sender'}
      subtitle={sender?.name ?? 'A system that may call the gateway.'}
      submitLabel={sender ? 'Save' : 'Add sender'}
      onSubmit={submit}
    >
      {!sender && (
        <TextField
          label="Name"
          name="name"
          hint="Letters, digits, hyphens and underscores."
          isRequired
          autoFocus
          value={name}
          onChange={setName}
        />
      )}
      <Ticks
        label="It may"
        choices={GRANTS.map(({ id, label }) => ({ id, label: `${label} (${id})` }))}
        value={grants}
        onChange={setGrants}
      />
      <Ticks
        label="Only for these integrations"
        hint="With none ticked, it may do so for every integration."
        choices={known.map(({ code, description }) => ({ id: code, label: description }))}
        value={integrations}
        onChange={setIntegrations}
      />
    </FormDialog>
  );
}

function Secret({ sender, secret }: Schema<'SenderSecret'>): ReactNode {
  const address = useListener().data?.notificationsUrl;
  return (
    <Dialog title={`The secret of ${sender.name}`} isDismissable={false}>
      <div className="dialog-body stack">
        <p className="notice" data-tone="amber">
          <TriangleAlert aria-hidden />
          Copy it now. It is shown only this once.
        </p>
        <FactList
          facts={{
            Secret: <Copyable what="secret" text={secret} />,
            'Sent as': 'A Bearer token, or the password of Basic authentication',
            Address: address && <Copyable what="address" text={address} />,
          }}
        />
      </div>
      <div className="dialog-footer row">
        <span className="push" />
        <Button variant="primary" onPress={closeDialog}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}

export function confirmRenewal({ name, isRevoked }: Sender): void {
  const renew = async (): Promise<ReactNode> => (
    <Secret
      {...await body(api.POST('/senders/{name}/renew', { params: { path: { name } } })).finally(refresh)}
    />
  );
  openDialog(
    <FormDialog
      title="Renew the secret?"
      subtitle={name}
      submitLabel="Renew"
      isDestructive={!isRevoked}
      onSubmit={renew}
    >
      <p className="soft">
        {isRevoked
          ? 'It gets a new secret, and can call the gateway again.'
          : 'Its present secret stops working at once, so its calls are refused until it has the new one.'}
      </p>
    </FormDialog>,
  );
}

export function confirmRevoking({ name }: Sender): void {
  const revoke = async (): Promise<void> => {
    await api.POST('/senders/{name}/revoke', { params: { path: { name } } }).finally(refresh);
    announce(`${name} was revoked.`);
  };
  openDialog(
    <FormDialog
      title="Revoke this sender?"
      subtitle={name}
      submitLabel="Revoke"
      isDestructive
      onSubmit={revoke}
    >
      <p className="soft">
        Its secret stops working at once, and exchanges that wait for it go on waiting. Renewing its secret
        lets it back in.
      </p>
    </FormDialog>,
  );
}
