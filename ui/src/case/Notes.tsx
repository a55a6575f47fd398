import { type ReactNode, useState } from 'react';
import { api, body, type Schema } from '../api/client';
import { perform, useJobs } from '../api/perform';
import { Button } from '../kit/Button';
import { Avatar } from '../request/status';
import { Audience, SharedWith } from './Audience';
import { StaysHere } from './Mirror';

interface Props {
  request: Schema<'RequestPage'>;
  draft: string;
  onDraft: (text: string) => void;
}

export function Notes({ request, draft, onDraft }: Props): ReactNode {
  const [fileId, setFileId] = useState<string>();
  const jobs = useJobs();
  const isBusy = jobs.isBusy('note');
  const add = (): void => {
    if (!draft.trim()) return;
    jobs.start('note', async () => {
      await perform(
        body(
          api.POST('/api/requests/{id}/notes', {
            params: { path: { id: request.id } },
            body: { text: draft, fileId },
          }),
        ),
      );
      onDraft('');
    });
  };

  return (
    <div className="records stack">
      <textarea
        className="input"
        aria-label="Note"
        placeholder="Write a note"
        rows={2}
        readOnly={isBusy}
        value={draft}
        onChange={(event) => onDraft(event.target.value)}
        onKeyDown={(event) => {
          if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) add();
          if (event.key === 'Escape') event.currentTarget.blur();
        }}
      />
      <div className="row">
        <Audience request={request} fileId={fileId} onChange={setFileId} />
        <span className="push" />
        <Button
          variant="primary"
          shortcut="Mod+Enter"
          isDisabled={!draft.trim()}
          isPending={isBusy}
          onPress={add}
        >
          Add note
        </Button>
      </div>
      <StaysHere request={request} what="Notes" />
      {request.notes.length === 0 && <p className="records-empty">No notes yet.</p>}
      <ol aria-label="Notes, latest first">
        {request.notes.map((note) => (
          <li key={note.id} className="record">
            <div className="row wrap">
              <Avatar name={note.author} />
              <strong className="truncate">{note.author}</strong>
              <time className="eyebrow" dateTime={note.at.local}>
                {note.at.text}
              </time>
              <SharedWith fileNumber={note.sharedWith} />
            </div>
            <p className="prose note-text">{note.text}</p>
          </li>
        ))}
      </ol>
    </div>
  );
}
