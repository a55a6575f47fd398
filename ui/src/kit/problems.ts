import { ApiError } from '../api/client';

/** What is wrong with each field. An error about several separates them by commas, and has a line for each. */
export function problemsOf(error: unknown): Record<string, string> {
  if (!(error instanceof ApiError) || !error.field) return {};
  const fields = error.field.split(',');
  const messages = fields.length > 1 ? error.message.split('\n') : [error.message];
  return Object.fromEntries(fields.map((field, index) => [field, messages[index] ?? error.message]));
}
