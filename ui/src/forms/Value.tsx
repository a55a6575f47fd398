import type { ReactNode } from 'react';
import { download } from '../api/download';
import { useJobs } from '../api/perform';
import { isObject, textOf } from '../kit/json';
import { inWords } from '../kit/words';
import type { Field } from './answers';
import './forms.css';

export const filePath = (fileId: string): string => `/application-files/${encodeURIComponent(fileId)}`;

/** Any JSON as a line of words. */
function wordsOf(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (Array.isArray(value)) return value.map(wordsOf).join(', ');
  if (!isObject(value)) return textOf(value);
  if (value.fileName) return textOf(value.fileName);
  return Object.entries(value)
    .map(([key, inner]) => `${inWords(key)}: ${wordsOf(inner)}`)
    .join('; ');
}

/** An answer as staff read it: an option by its label, and a file as a way to download it. */
export function Value({ value, field }: { value: unknown; field?: Field }): ReactNode {
  if (isObject(value) && typeof value.fileId === 'string')
    return <FileLink fileId={value.fileId} fileName={textOf(value.fileName) || 'File'} />;
  const text = field?.props?.options?.find((option) => option.value === value)?.label ?? wordsOf(value);
  return text ? <span className="prose">{text}</span> : <span className="faint">None</span>;
}

function FileLink({ fileId, fileName }: { fileId: string; fileName: string }): ReactNode {
  const jobs = useJobs();
  return (
    <button
      type="button"
      className="text-link"
      title={`Download ${fileName}`}
      onClick={() => jobs.start(fileId, () => download(filePath(fileId), fileName))}
    >
      {fileName}
    </button>
  );
}

/** What an entry of an application's details says, without what names it. */
export function detailValue(detail: unknown): unknown {
  if (!isObject(detail)) return detail;
  if ('value' in detail) return detail.value;
  return Object.fromEntries(Object.entries(detail).filter(([key]) => key !== 'key' && key !== 'label'));
}
