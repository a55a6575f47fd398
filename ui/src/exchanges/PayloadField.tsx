import type { ReactNode } from 'react';
import { ApiError, type Schema } from '../api/client';
import { FileField } from '../forms/FileField';
import { TextField } from '../kit/fields';
import './exchanges.css';

/** A custom payload as it is being entered. A file takes the place of the text. */
export interface Entered {
  mediaType: string;
  text: string;
  file: File | null;
}

export const NO_PAYLOAD: Entered = { mediaType: '', text: '', file: null };

/** Only keeps a wrongly chosen file from freezing the page. The host has its own, lower limit. */
const MOST_BYTES = 64 << 20;

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).split(';base64,')[1] ?? '');
    reader.onerror = () => reject(new ApiError(`${file.name} could not be read.`, 422, 'payload'));
    reader.readAsDataURL(file);
  });
}

export async function payloadOf({ mediaType, text, file }: Entered): Promise<Schema<'CustomPayload'>> {
  if (!file) return { mediaType, text };
  if (file.size > MOST_BYTES)
    throw new ApiError('This file is too large for a notification.', 422, 'payload');
  return { mediaType: mediaType.trim() || typeOf(file), base64: await base64Of(file) };
}

const typeOf = (file: File): string => file.type || 'application/octet-stream';

export function PayloadField({
  value,
  onChange,
}: {
  value: Entered;
  onChange: (value: Entered) => void;
}): ReactNode {
  const { mediaType, text, file } = value;
  return (
    <>
      {!file && (
        <div className="code-field">
          <TextField
            label="Payload"
            name="payload"
            rows={6}
            spellCheck="false"
            value={text}
            onChange={(next) => onChange({ ...value, text: next })}
          />
        </div>
      )}
      <div className="field-pair">
        <FileField
          label={file ? 'Payload' : 'Or a file, byte for byte'}
          name={file ? 'payload' : 'file'}
          value={file}
          onChange={(next) => onChange({ ...value, file: next })}
        />
        <TextField
          label="Media type"
          name="payload.mediaType"
          placeholder={file ? typeOf(file) : 'text/plain'}
          value={mediaType}
          onChange={(next) => onChange({ ...value, mediaType: next })}
        />
      </div>
    </>
  );
}
