import { type ReactNode, useState } from 'react';
import { openDialog } from '../kit/Dialog';
import { TextField } from '../kit/fields';
import { FormDialog } from '../kit/FormDialog';
import { textOf } from '../kit/json';
import { announceFailure } from '../kit/toast';
import { startDraft } from './changes';
import { type Imported, readSource } from './files';
import { useChangeRequests } from './queries';

export function openNewJourney(): void {
  openDialog(<NewService />);
}

export function importService(file: File): void {
  readSource(file).then(
    (imported) => openDialog(<NewService imported={imported} fileName={file.name} />),
    announceFailure,
  );
}

/** Only a suggestion: the host says what a code may be. */
function codeFor(name: string): string {
  const words = name
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toUpperCase()
    .match(/[A-Z0-9]+/g);
  return words?.join('_') ?? '';
}

function NewService({ imported, fileName }: { imported?: Imported; fileName?: string }): ReactNode {
  const { kind = 'journey', source = null } = imported ?? {};
  const [serviceName, setName] = useState(textOf(source?.serviceName));
  const [typedCode, setCode] = useState(textOf(source?.serviceCode) || undefined);
  const serviceCode = typedCode ?? codeFor(serviceName);
  const known = useChangeRequests().data?.find(
    (each) => each.serviceCode === serviceCode && each.status !== 'DISCARDED',
  );
  return (
    <FormDialog
      title={imported ? `Import a ${kind}` : 'New journey'}
      subtitle={fileName ?? 'A journey runs several services one after another, from one form.'}
      submitLabel="Create draft"
      onSubmit={() => startDraft({ serviceCode, serviceName }, kind, source)}
    >
      <TextField
        label="Name"
        name="serviceName"
        isRequired
        autoFocus
        value={serviceName}
        onChange={setName}
      />
      <TextField
        label="Code"
        name="serviceCode"
        isRequired
        hint={
          known
            ? `${known.serviceName} has this code, so this will be a new draft of it.`
            : 'What other systems call it.'
        }
        value={serviceCode}
        onChange={(code) => setCode(code.toUpperCase())}
      />
    </FormDialog>
  );
}
