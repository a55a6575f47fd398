import { ApiError } from '../api/client';

/** What is wrong with each field. An error about several separates them by commas, and has a line for each. */
export function problemsOf(error: unknown): Record<string, string> {
  if (!(error instanceof ApiError)) return {};
  if (error.faults.length > 0)
    return Object.fromEntries(error.faults.map(({ path, message }) => [path.replace(/^\$\./, ''), message]));
  if (!error.field) return {};
  const fields = error.field.split(',');
  const messages = fields.length > 1 ? error.message.split('\n') : [error.message];
  return Object.fromEntries(fields.map((field, index) => [field, messages[index] ?? error.message]));
}

/** An error for a place that has no fields to show its faults at. */
export function wholeOf(error: Error): string {
  if (!(error instanceof ApiError) || error.faults.length === 0) return error.message;
  return error.faults
    .map(({ path, message }) => `${path.replace(/^\$\.?/, '') || 'The whole'}: ${message}`)
    .join('\n');
}
