import type { ReactNode } from 'react';
import type { Schema } from '../api/client';
import { useSession } from '../api/queries';
import { Select } from '../kit/Select';

const IAO_ONLY = { id: 'iao', label: 'IAO only' };

interface Props {
  request: Schema<'RequestPage'>;
  fileId: string | undefined;
  onChange: (fileId: string | undefined) => void;
}

/** Chooses which ministry, if any, may read a note or an attachment. */
export function Audience({ request, fileId, onChange }: Props): ReactNode {
  const { me } = useSession();
  const ministries = request.files.flatMap(({ id, ministry }) =>
    ministry ? [{ id, label: `IAO and ${ministry.label}` }] : [],
  );
  if (me.role === 'ministry' || ministries.length === 0) return null;
  return (
    <div className="inline-field">
      <Select
        label="Visible to"
        choices={[IAO_ONLY, ...ministries]}
        value={fileId ?? IAO_ONLY.id}
        onChange={(id) => onChange(id === IAO_ONLY.id ? undefined : id)}
      />
    </div>
  );
}

export function SharedWith({ fileNumber }: { fileNumber: string | null | undefined }): ReactNode {
  return (
    fileNumber && (
      <span className="badge" data-tone="teal">
        Shared on {fileNumber}
      </span>
    )
  );
}
