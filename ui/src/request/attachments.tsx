import { Paperclip } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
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
  const input = useRef<HTMLInputElement>(null);
  const [isDropTarget, setDropTarget] = useState(false);
  const pick = (files: File[]): void => {
    for (const file of files.filter(({ size }) => size > limit)) {
      announceFailure(`${file.name} was not attached: it is larger than ${fileSize(limit)}.`);
    }
    onPick(files.filter(({ size }) => size <= limit));
  };
  return (
    <div
      className="file-picker row"
      data-drop-target={isDropTarget || undefined}
      onDragEnter={() => setDropTarget(true)}
    >
      {/* WebKitGTK hands dropped files to a file input and never to a drop handler, so one covers the zone. */}
      <input
        ref={input}
        type="file"
        multiple
        aria-hidden
        tabIndex={-1}
        title="Attach files"
        onDragLeave={() => setDropTarget(false)}
        onDrop={() => setDropTarget(false)}
        onChange={({ currentTarget }) => {
          setDropTarget(false);
          pick([...(currentTarget.files ?? [])]);
          currentTarget.value = '';
        }}
      />
      <Button icon={Paperclip} isPending={isPending} onPress={() => input.current?.click()}>
        Attach files
      </Button>
      <span className="field-hint">or drop them here, up to {fileSize(limit)} each</span>
    </div>
  );
}
