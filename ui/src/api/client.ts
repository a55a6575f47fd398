import createClient from 'openapi-fetch';
import { createStore } from '../kit/store';
import type { Connection } from '../platform';
import type { components, paths } from './schema.gen';

export type Schema<Name extends keyof components['schemas']> = components['schemas'][Name];

/** A refusal or a failure, with a sentence for staff. */
export class ApiError extends Error {
  constructor(
    message: string,
    /** The HTTP status, or 0 when no answer came. */
    readonly status: number,
    /** The input that it is about. */
    readonly field: string | null = null,
    /** What is wrong with a document, by JSON path. */
    readonly faults: Schema<'Fault'>[] = [],
  ) {
    super(message);
  }
}

let connection: Connection = { url: '', token: null };

export function connectTo(next: Connection): void {
  connection = next;
}

/** Whether this window holds the token of whoever runs Laneway. */
export function hasLaunchToken(): boolean {
  return connection.token !== null;
}

/** Stands for a signed-in person's session. Their Keycloak tokens stay with the host. */
export const ticket = createStore<string | null>(null);

/** The demo person whom every call is made as. */
export const actingAs = createStore<string | null>(null);

/** Calls the host with this window's credentials, and throws an `ApiError` unless it succeeds. */
export async function call(path: string, init: RequestInit = {}): Promise<Response> {
  const headers = new Headers(init.headers);
  const person = actingAs.get();
  // Settings are the administrator's, whoever has signed in at their window.
  const token = path.startsWith('/api/settings')
    ? (connection.token ?? ticket.get())
    : (ticket.get() ?? connection.token);
  if (token && !headers.has('Authorization')) headers.set('Authorization', `Bearer ${token}`);
  if (person) headers.set('Laneway-Act-As', person);

  const response = await fetch(connection.url.replace(/\/$/, '') + path, { ...init, headers }).catch(
    (cause: unknown) => {
      throw init.signal?.aborted ? cause : new ApiError('Laneway cannot be reached.', 0);
    },
  );
  if (response.ok) return response;

  const problem = (await response.json().catch(() => ({}))) as Partial<Schema<'ApiError'>>;
  throw new ApiError(
    problem.message ?? `Laneway answered with status ${response.status}.`,
    response.status,
    problem.field,
    problem.faults,
  );
}

/** The typed routes of the OpenAPI document. */
export const api = createClient<paths>({
  async fetch(request) {
    const { pathname, search } = new URL(request.url);
    const { method, headers, signal } = request;
    return call(pathname + search, { method, headers, signal, body: (await request.text()) || undefined });
  },
});

/** The body of a reply. `call` has already thrown if there was none. */
export async function body<T>(reply: Promise<{ data?: T }>): Promise<T> {
  return (await reply).data as T;
}
