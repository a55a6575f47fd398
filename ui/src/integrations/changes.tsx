/** What an administrator can do to an integration. */
import { Import } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, ApiError, call, type Schema } from '../api/client';
import { refresh } from '../api/queries';
import { FileField } from '../forms/FileField';
import type { Offer } from '../kit/CommandButtons';
import { openDialog } from '../kit/Dialog';
import { Checkbox, TextField } from '../kit/fields';
import { FormDialog } from '../kit/FormDialog';
import { objectOf } from '../kit/json';
import { announce } from '../kit/toast';
import { integrationPath, navigate } from '../shell/routes';
import type { Integration } from './queries';

export const IMPORT: Offer = {
  label: 'Import an integration',
  verb: 'Import a file',
  icon: Import,
  shortcut: 'u',
  run: () => openDialog(<ImportDialog />),
};

function ImportDialog(): ReactNode {
  const [file, setFile] = useState<File | null>(null);
  const submit = async (): Promise<void> => {
    if (!file) throw new ApiError('Choose a file.', 422, 'the file');
    // A browser will not read a file that has changed since it was chosen, as one does when its faults are mended.
    const bytes = await file.arrayBuffer().catch(() => {
      throw new ApiError('The file has changed or moved. Choose it again.', 422, 'the file');
    });
    const response = await call('/integrations', {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: bytes,
    });
    const { code, description, version } = (await response.json()) as Integration;
    await refresh();
    navigate(integrationPath(code));
    announce(
      response.status === 201
        ? `Version ${version} of ${description} was imported.`
        : `${description} already has this content.`,
    );
  };
  return (
    <FormDialog title="Import an integration" submitLabel="Import" onSubmit={submit}>
      <p className="soft">
        A file whose code is known becomes that integration’s next version. Exchanges that have started keep
        their own. A file with faults changes nothing.
      </p>
      <FileField label="JSON file" name="the file" isRequired value={file} onChange={setFile} />
    </FormDialog>
  );
}

export function confirmSwitch({ description, enabled, source, journeyServices }: Integration): void {
  const verb = enabled ? 'Disable' : 'Enable';
  const submit = async (): Promise<void> => {
    await call('/integrations', {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify({ ...objectOf(source), enabled: !enabled }),
    }).finally(refresh);
    announce(`${description} is ${enabled ? 'disabled' : 'enabled'}.`);
  };
  openDialog(
    <FormDialog
      title={`${verb} this integration?`}
      subtitle={description}
      submitLabel={verb}
      isDestructive={enabled}
      onSubmit={submit}
    >
      <p className="soft">
        {enabled
          ? 'No new exchange will start, and those under way go on.'
          : 'Exchanges can be started again.'}
        {enabled &&
          journeyServices.length > 0 &&
          ` Journeys can no longer use it for ${journeyServices.join(', ')}.`}{' '}
        This makes a new version.
      </p>
    </FormDialog>,
  );
}

export function SecretDialog({
  code,
  destination,
}: {
  code: string;
  destination: Schema<'Destination'>;
}): ReactNode {
  const [secret, setSecret] = useState('');
  const [isRemoving, setRemoving] = useState(false);
  const submit = async (): Promise<void> => {
    if (!isRemoving && !secret.trim()) throw new ApiError('This is required.', 422, 'secret');
    await api.PUT('/integrations/{code}/destinations/{destination}/secret', {
      params: { path: { code, destination: destination.code } },
      body: { secret: isRemoving ? '' : secret },
    });
    announce(`The secret for ${destination.name} was ${isRemoving ? 'removed' : 'saved'}.`);
  };
  return (
    <FormDialog
      title={`The secret for ${destination.name}`}
      subtitle={destination.secret}
      submitLabel={isRemoving ? 'Remove the secret' : 'Save the secret'}
      isDestructive={isRemoving}
      onSubmit={submit}
    >
      <TextField
        label="Secret"
        name="secret"
        type="password"
        autoFocus
        hint={`It is kept in the system’s keyring, is sent only to ${destination.origin}, and is never shown again.`}
        value={secret}
        onChange={setSecret}
        isDisabled={isRemoving}
      />
      <Checkbox label="Remove the stored secret instead" isSelected={isRemoving} onChange={setRemoving} />
    </FormDialog>
  );
}
