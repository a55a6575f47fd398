import { actingAs, api, body } from '../api/client';
import { queryClient, referenceQuery, sessionQuery } from '../api/queries';
import { resetApplicationFilters } from '../applications/filters';
import { resetExchangeFilters } from '../exchanges/filters';
import { clearPaymentFilters } from '../fees/filters';
import { clearQueueFilters } from '../queue/filters';
import { prefer, preferences } from '../shell/preferences';

/** Takes up the role from last time, if this host is a demo that still has that person. */
export async function resumeRole(): Promise<void> {
  const { demoRole } = preferences.get();
  if (!demoRole) return;
  const session = await body(api.GET('/api/session')).catch(() => null);
  if (session?.demoPeople.some((person) => person.id === demoRole)) actingAs.set(demoRole);
}

/** Becomes another demo person, or with `null` the administrator, and forgets what the last one could see. */
export async function switchRole(personId: string | null): Promise<void> {
  actingAs.set(personId);
  clearQueueFilters();
  resetApplicationFilters();
  resetExchangeFilters();
  clearPaymentFilters();
  prefer({ demoRole: personId, queueLayout: null, queueChip: null, queueSort: null });
  const kept = [sessionQuery, referenceQuery].map(({ queryKey }) => queryKey[0]);
  queryClient.removeQueries({ predicate: ({ queryKey }) => !kept.includes(String(queryKey[0])) });
  await queryClient.invalidateQueries();
}
