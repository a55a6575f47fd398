import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, body, type Schema } from '../api/client';

export type ChangeRequest = Schema<'ChangeRequest'>;

/** The most that the host gives at once. */
const LIMIT = 1000;

async function allOf<Row>(
  fetchPage: (range: { offset: number; limit: number }) => Promise<Row[]>,
): Promise<Row[]> {
  const rows: Row[] = [];
  for (;;) {
    const page = await fetchPage({ offset: rows.length, limit: LIMIT });
    rows.push(...page);
    if (page.length < LIMIT) return rows;
  }
}

/** The version of each service that new applications get. */
export function useServices(isEnabled = true): UseQueryResult<Schema<'PublishedService'>[]> {
  return useQuery({
    queryKey: ['services'],
    queryFn: ({ signal }) => allOf((query) => body(api.GET('/services', { params: { query }, signal }))),
    enabled: isEnabled,
  });
}

/** Those of every service, the newest first. */
export function useChangeRequests(): UseQueryResult<ChangeRequest[]> {
  return useQuery({
    queryKey: ['change requests'],
    queryFn: ({ signal }) =>
      allOf((query) => body(api.GET('/change-requests', { params: { query }, signal }))),
  });
}

export const SOURCE_ROUTES = {
  journey: '/change-requests/{id}/journey-mapping',
  service: '/change-requests/{id}/definition',
} as const;

export interface Version {
  change: ChangeRequest;
  /** The mapping or the definition as it was saved, or `null` before the first save. */
  saved: unknown;
}

export function useVersion(id: string): UseQueryResult<Version> {
  return useQuery({
    queryKey: ['change request', id],
    async queryFn({ signal }) {
      const init = { params: { path: { id } }, signal };
      const change = await body(api.GET('/change-requests/{id}', init));
      return { change, saved: change.kind ? await body(api.GET(SOURCE_ROUTES[change.kind], init)) : null };
    },
    // Sharing would copy objects key by key, and a mapping must stay exactly as it came.
    structuralSharing: (old, next) => (JSON.stringify(old) === JSON.stringify(next) ? old : next),
  });
}

/** What the last save made. */
export function useGenerated(id: string | undefined): UseQueryResult<Schema<'Generated'>> {
  return useQuery({
    queryKey: ['generated', id],
    queryFn: ({ signal }) =>
      body(api.GET('/change-requests/{id}/workflow', { params: { path: { id: id ?? '' } }, signal })),
    enabled: id !== undefined,
  });
}
