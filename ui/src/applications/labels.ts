import { createContext } from 'react';
import type { Schema } from '../api/client';
import { type Field, labelOf } from '../forms/answers';
import { inWords } from '../kit/words';

export const LOCALES = [
  { id: 'en-US', label: 'English' },
  { id: 'fr-FR', label: 'French' },
  { id: 'rw-RW', label: 'Kinyarwanda' },
];

/** A journey's services in order, or a single service's fee. */
export function detailOf({ kind, fee, form }: Schema<'PublishedService'>): string {
  if (kind === 'journey')
    return (form.fields ?? [])
      .filter(({ type }) => type === 'formly-group')
      .map(labelOf)
      .join(' → ');
  return fee ? `Fee: ${fee.amount} ${fee.currency}` : 'Free';
}

/** The form of the application on screen, for the labels of what its history names by key. */
export const FormContext = createContext<Field[]>([]);

/** The field with this key, which is `SERVICE.KEY` for one in a group, or else the first of that key in any group. */
export function fieldAt(fields: Field[], name: string): Field | undefined {
  const [key, inner] = name.split('.');
  const own = fields.find((field) => field.key === key);
  if (inner !== undefined) return own?.fieldGroup?.find((field) => field.key === inner);
  return own ?? fields.flatMap((field) => field.fieldGroup ?? []).find((field) => field.key === key);
}

export function labelAt(fields: Field[], name: string): string {
  const field = fieldAt(fields, name);
  return field ? labelOf(field) : inWords(name.slice(name.indexOf('.') + 1));
}
