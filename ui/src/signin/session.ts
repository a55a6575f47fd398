import { queryOptions } from '@tanstack/react-query';
import { api, body, call, type Schema, ticket } from '../api/client';
import { createStore } from '../kit/store';
import { platform } from '../platform';

const TICKET_KEY = 'laneway.ticket';
const BEGUN_KEY = 'laneway.sign-in';
const PROBLEM_KEY = 'laneway.sign-in-problem';
const RETURN_MARK = '#signed-in?';

/** What a tab keeps while it is away at Keycloak. */
interface Begun {
  secret: string;
  place: string;
}

export const signInOfferQuery = queryOptions({
  queryKey: ['sign-in'],
  queryFn: ({ signal }) => body(api.GET('/auth/sign-in', { signal })),
});

/** Why the last sign-in or sign-out fell short. While it is set, the sign-in screen shows. */
export const signInProblem = createStore<string | null>(null);

/** Whether the window is waiting for the person to sign in in their browser. */
export const isWaitingOutside = createStore(false);

function take(key: string): string | null {
  const value = sessionStorage.getItem(key);
  sessionStorage.removeItem(key);
  return value;
}

function wordsOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Takes up this tab's session, first finishing a sign-in if Keycloak has just sent it back. */
export async function resumeSession(): Promise<void> {
  signInProblem.set(take(PROBLEM_KEY));
  if (location.hash.startsWith(RETURN_MARK)) {
    const answer = location.hash.slice(RETURN_MARK.length);
    const begun = JSON.parse(take(BEGUN_KEY) ?? 'null') as Begun | null;
    history.replaceState(null, '', location.pathname + (begun?.place || '#/'));
    // Going back to Keycloak's page returns here again, which must not disturb a live session.
    if (begun || !sessionStorage.getItem(TICKET_KEY))
      await finish(answer, begun).catch((error: unknown) => signInProblem.set(wordsOf(error)));
  }
  ticket.set(sessionStorage.getItem(TICKET_KEY));
}

async function finish(answer: string, begun: Begun | null): Promise<void> {
  const headers = { Authorization: `Bearer ${begun?.secret ?? 'none'}` };
  const response = await call(`/auth/session?${answer}`, { method: 'POST', headers });
  sessionStorage.setItem(TICKET_KEY, ((await response.json()) as Schema<'SignedIn'>).ticket);
}

let latestAttempt = 0;

/** Ends on the same screen, as the person who signed in. */
export async function signIn(): Promise<void> {
  const attempt = ++latestAttempt;
  try {
    if (platform.signInOutside) {
      isWaitingOutside.set(true);
      sessionStorage.setItem(TICKET_KEY, await platform.signInOutside());
      location.reload();
    } else {
      const query = { origin: location.origin };
      const { url, secret } = await body(api.POST('/auth/sign-in', { params: { query } }));
      sessionStorage.setItem(BEGUN_KEY, JSON.stringify({ secret, place: location.hash } satisfies Begun));
      location.assign(url);
    }
  } catch (error) {
    if (attempt !== latestAttempt) return;
    isWaitingOutside.set(false);
    signInProblem.set(wordsOf(error));
  }
}

/** Ends the session, and leaves nothing of it on screen or in the address. */
export async function signOut(): Promise<void> {
  const warning = await body(api.DELETE('/auth/session')).then(
    (answer) => answer.warning,
    (error: unknown) => `You may still be signed in at Keycloak. ${wordsOf(error)}`,
  );
  if (warning) sessionStorage.setItem(PROBLEM_KEY, warning);
  history.replaceState(null, '', `${location.pathname}#/`);
  forgetSession();
}

export function forgetSession(): void {
  sessionStorage.removeItem(TICKET_KEY);
  location.reload();
}
