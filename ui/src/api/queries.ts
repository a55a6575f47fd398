import { QueryClient, queryOptions, useSuspenseQuery } from '@tanstack/react-query';
import { api, body, type Schema } from './client';

export const queryClient = new QueryClient({
  defaultOptions: {
    // The event stream says when data is stale, and when the host is back after an outage.
    queries: { staleTime: Infinity, retry: false, networkMode: 'always', refetchOnWindowFocus: false },
    mutations: { networkMode: 'always' },
  },
});

/** How often a screen that shows the time of day asks for it. */
export const CLOCK_INTERVAL_MS = 30_000;

export const sessionQuery = queryOptions({
  queryKey: ['session'],
  queryFn: ({ signal }) => body(api.GET('/api/session', { signal })),
});

export const referenceQuery = queryOptions({
  queryKey: ['reference'],
  queryFn: ({ signal }) => body(api.GET('/api/reference', { signal })),
});

/** Both are loaded before any screen that uses them is shown, so neither suspends. */
export function useSession(): Schema<'Session'> {
  return useSuspenseQuery(sessionQuery).data;
}

export function useReference(): Schema<'Reference'> {
  return useSuspenseQuery(referenceQuery).data;
}

let running: Promise<void> | null = null;
let waiting: Promise<void> | null = null;

/**
 * Fetches again everything on screen, and resolves when it is fresh. Calls made during a round share the next one,
 * so a stream of changes neither floods the host nor cancels each answer before it arrives.
 */
export function refresh(): Promise<void> {
  if (!running) {
    running = refetchAll().finally(() => (running = null));
    return running;
  }
  waiting ??= running.then(() => {
    waiting = null;
    return refresh();
  });
  return waiting;
}

async function refetchAll(): Promise<void> {
  // A first load that is under way cannot be restarted, and may have been read before the change.
  const loading = queryClient
    .getQueryCache()
    .findAll({ fetchStatus: 'fetching', predicate: (query) => query.state.data === undefined });
  await queryClient.invalidateQueries();
  await queryClient.invalidateQueries({ predicate: (query) => loading.includes(query) });
}
