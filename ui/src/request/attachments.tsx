import { Paperclip } from 'lucide-react';
import type { ReactNode } from 'react';
import { DropZone, FileTrigger, isFileDropItem } from 'react-aria-components';
import { call, type Schema } from '../api/client';
import { useReference } from '../api/queries';
import { Button } from '../kit/Button';
import { announceFailure } from '../kit/toast';
import { fileSize } from '../kit/words';
import './request.css';

/** Attaches a file to a request. With `fileId`, that file's ministry can read it too. */
export async function upload(requestId: string, file: File, fileId?: string): Promise<Schema<'Done'>> {
  const query = new URLSearchParams({ name: file.name, ...(fileId && { fileId }) });
  const response = await call(`/api/requests/${encodeURIComponent(requestId)}/attachments?${query}`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/octet-stream' },
    body: await file.arrayBuffer(),
  });
  return (await response.json()) as Schema<'Done'>;
}

export function FilePicker({
  onPick,
  isPending,
}: {
  onPick: (files: File[]) => void;
  isPending?: boolean;
}): ReactNode {
  const limit = useReference().maxAttachmentBytes;
  const pick = (files: File[]): void => {
    for (const file of files.filter(({ size }) => size > limit)) {
      announceFailure(`${file.name} was not attached: it is larger than ${fileSize(limit)}.`);
    }
    onPick(files.filter(({ size }) => size <= limit));
  };
  return (
    <DropZone
      className="file-picker row"
      aria-label="Drop files to attach"
      onDrop={({ items }) =>
        void Promise.all(items.filter(isFileDropItem).map((item) => item.getFile())).then(pick)
      }
    >
      <FileTrigger allowsMultiple onSelect={(files) => pick([...(files ?? [])])}>
        <Button icon={Paperclip} isPending={isPending}>
          Attach files
        </Button>
      </FileTrigger>
      <span className="field-hint">or drop them here, up to {fileSize(limit)} each</span>
    </DropZone>
  );
}
