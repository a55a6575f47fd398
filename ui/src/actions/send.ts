import { call, type Schema } from '../api/client';
import { perform } from '../api/perform';

/** Takes an action just as the host described it, with the inputs that were filled in. */
export function sendAction(action: Schema<'Action'>, inputs: Record<string, unknown> = {}): Promise<unknown> {
  const reply = call(action.path, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify({ ...action.preset, ...inputs }),
  });
  return perform(
    reply.then(async (response) => {
      const done = (await response.json()) as Schema<'Done'> | Schema<'Application'>;
      return 'message' in done ? done : { message: outcomeOf(action, done) };
    }),
  );
}

/** An action on an application is answered with the application itself. */
function outcomeOf({ kind }: Schema<'Action'>, application: Schema<'Application'>): string {
  const { applicationNumber: number, stateName, requestForAction } = application;
  if (kind === 'claim') return `You claimed ${number}.`;
  if (kind === 'release') return `You released ${number}.`;
  if (kind === 'upload') return `The file was added to ${number}.`;
  return requestForAction ? `${number} waits for the applicant.` : `${number} is now: ${stateName}.`;
}

/** An action as a verb. The host labels a change of state with the state's name alone. */
export function verbOf(action: Schema<'Action'>): string {
  return action.kind === 'changeState' ? `Move to ${action.label}` : action.label;
}
