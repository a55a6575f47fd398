import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, body, type Schema } from '../api/client';
import { perform } from '../api/perform';
import { Button } from '../kit/Button';
import { openDialog } from '../kit/Dialog';
import { FormDialog } from '../kit/FormDialog';
import { announceFailure } from '../kit/toast';
import { fileSize } from '../kit/words';
import { navigate, requestPath } from '../shell/routes';
import { FilePicker, upload } from './attachments';
import {
  ApplicantFields,
  HandlingFields,
  MinistryFields,
  ReceiptFields,
  RecordFields,
} from './RequestFields';

const BLANK: Schema<'RequestForm'> = { requestType: 'general' };

export function openNewRequest(): void {
  openDialog(<RequestDialog />);
}

export function openEditRequest(request: Schema<'RequestPage'>): void {
  openDialog(<RequestDialog request={request} />);
}

/** `request` is as it was when the dialog opened, so the host can tell if someone else has saved since. */
function RequestDialog({ request }: { request?: Schema<'RequestPage'> }): ReactNode {
  const initial = request?.form ?? BLANK;
  const [form, setForm] = useState(initial);
  const [files, setFiles] = useState<File[]>([]);
  const fields = {
    form,
    isOpened: request?.opened ?? false,
    change: (changes: Partial<typeof form>) => setForm((old) => ({ ...old, ...changes })),
  };

  const save = async (): Promise<Schema<'Done'>> => {
    const done = await body(
      request
        ? api.PUT('/api/requests/{id}', {
            params: { path: { id: request.id } },
            body: { version: request.version, form },
          })
        : api.POST('/api/requests', { body: form }),
    );
    // The request is saved by now, so a file that fails must not invite a second submission.
    for (const file of files) {
      await upload(done.requestId, file).catch((error: Error) =>
        announceFailure(`${file.name} was not attached. ${error.message}`),
      );
    }
    if (!request) navigate(requestPath(done.requestId));
    return done;
  };

  return (
    <FormDialog
      wide
      title={request ? `Edit ${request.title}` : 'New request'}
      subtitle={!request && 'A description, a category, and a last name or organization are enough to start.'}
      submitLabel={request ? 'Save changes' : 'Create request'}
      hasUnsavedWork={form !== initial || files.length > 0}
      onSubmit={() => perform(save())}
    >
      <div className="request-form">
        <ApplicantFields {...fields} />
        <RecordFields {...fields} />
        <ReceiptFields {...fields} />
        <HandlingFields {...fields} />
        <MinistryFields {...fields} />
        <section className="stack">
          <h3>Attachments</h3>
          <FilePicker onPick={(picked) => setFiles((old) => [...old, ...picked])} />
          <ul>
            {files.map((file, index) => (
              <li key={index} className="row">
                <span className="truncate">{file.name}</span>
                <span className="file-size faint push">{fileSize(file.size)}</span>
                <Button
                  variant="quiet"
                  small
                  icon={X}
                  aria-label={`Remove ${file.name}`}
                  onPress={() => setFiles(files.toSpliced(index, 1))}
                />
              </li>
            ))}
          </ul>
        </section>
      </div>
    </FormDialog>
  );
}
