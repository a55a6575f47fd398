import { Download, FileText, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, body, type Schema } from '../api/client';
import { download } from '../api/download';
import { perform, useJobs } from '../api/perform';
import { IconButton } from '../kit/Button';
import { openDialog } from '../kit/Dialog';
import { FormDialog } from '../kit/FormDialog';
import { fileSize } from '../kit/words';
import { FilePicker, upload } from '../request/attachments';
import { Audience, SharedWith } from './Audience';
import { StaysHere } from './Mirror';

const save = ({ id, name }: Schema<'Attachment'>): Promise<void> =>
  download(`/api/attachments/${encodeURIComponent(id)}`, name);

function confirmRemoval({ id, name }: Schema<'Attachment'>): void {
  const remove = (): Promise<unknown> =>
    perform(body(api.DELETE('/api/attachments/{id}', { params: { path: { id } } })));
  openDialog(
    <FormDialog
      title="Remove this attachment?"
      submitLabel="Remove attachment"
      isDestructive
      onSubmit={remove}
    >
      <p className="soft prose">{name} will be deleted. This cannot be undone.</p>
    </FormDialog>,
  );
}

export function Attachments({ request }: { request: Schema<'RequestPage'> }): ReactNode {
  const [fileId, setFileId] = useState<string>();
  const [uploads, setUploads] = useState(0);
  const jobs = useJobs();
  const attach = (files: File[]): void => {
    for (const file of files) {
      jobs.start(`upload ${file.name}`, () => {
        setUploads((count) => count + 1);
        return perform(upload(request.id, file, fileId)).finally(() => setUploads((count) => count - 1));
      });
    }
  };

  return (
    <div className="records stack">
      <div className="row attach-row">
        <FilePicker onPick={attach} isPending={uploads > 0} />
        <Audience request={request} fileId={fileId} onChange={setFileId} />
      </div>
      <StaysHere request={request} what="Attachments" />
      {request.attachments.length === 0 && <p className="records-empty">Nothing is attached yet.</p>}
      <ul aria-label="Attachments">
        {request.attachments.map((attachment) => (
          <li key={attachment.id} className="record row">
            <FileText aria-hidden className="faint" />
            <div className="file-figure">
              <strong className="truncate">{attachment.name}</strong>
              <span className="eyebrow truncate">
                {fileSize(attachment.bytes)} · {attachment.author} · {attachment.at.text}
              </span>
            </div>
            <span className="push" />
            <SharedWith fileNumber={attachment.sharedWith} />
            <IconButton
              label={`Download ${attachment.name}`}
              icon={Download}
              isPending={jobs.isBusy(attachment.id)}
              onPress={() => jobs.start(attachment.id, () => save(attachment))}
            />
            {attachment.canRemove && (
              <IconButton
                label={`Remove ${attachment.name}`}
                icon={Trash2}
                onPress={() => confirmRemoval(attachment)}
              />
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}
