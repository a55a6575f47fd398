import { ApiError, call, type Schema } from '../api/client';
import { type JsonObject, objectOf } from '../kit/json';
import { inWords } from '../kit/words';

export type Field = Schema<'Field'>;

export const labelOf = (field: Field): string => field.props?.label || inWords(field.key);

/** Whether a group's Yes/No question leaves it out. */
export function isSkipped({ props }: Field, answers: JsonObject): boolean {
  return Boolean(props?.skippedBy && answers[props.skippedBy] === 'No');
}

/** A form that comes back with faults does not send its files a second time. */
const stored = new WeakMap<File, Schema<'StoredFile'>>();

/** Stores a file with the host. A refusal is shown at the field called `name`. */
export async function storeFile(file: File, name: string): Promise<Schema<'StoredFile'>> {
  const known = stored.get(file);
  if (known) return known;
  const response = await call(`/application-files?${new URLSearchParams({ name: file.name })}`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/octet-stream' },
    body: await file.arrayBuffer(),
  }).catch((error: unknown) => {
    const isRefused = error instanceof ApiError && [413, 422].includes(error.status);
    throw isRefused ? new ApiError(error.message, error.status, name) : error;
  });
  const reference = (await response.json()) as Schema<'StoredFile'>;
  stored.set(file, reference);
  return reference;
}

/** The answers as they are sent: without the groups that are hidden, and with each chosen file stored. */
export async function toSend(fields: Field[], answers: JsonObject, path = 'formModel'): Promise<JsonObject> {
  const sent: JsonObject = {};
  for (const field of fields.filter((each) => !isSkipped(each, answers))) {
    const [answer, name] = [answers[field.key], `${path}.${field.key}`];
    if (field.type === 'formly-group')
      sent[field.key] = await toSend(field.fieldGroup ?? [], objectOf(answer), name);
    else sent[field.key] = answer instanceof File ? await storeFile(answer, name) : answer;
  }
  return sent;
}
