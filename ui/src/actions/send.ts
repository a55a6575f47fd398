import { call, type Schema } from '../api/client';
import { perform } from '../api/perform';

/** Takes an action just as the host described it, with the inputs that were filled in. */
export function sendAction(
  action: Schema<'Action'>,
  inputs: Record<string, unknown> = {},
): Promise<Schema<'Done'>> {
  const reply = call(action.path, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify({ ...action.preset, ...inputs }),
  });
  return perform(reply.then((response) => response.json() as Promise<Schema<'Done'>>));
}

/** An action as a verb. The host labels a change of state with the state's name alone. */
export function verbOf(action: Schema<'Action'>): string {
  return action.kind === 'changeState' ? `Move to ${action.label}` : action.label;
}
