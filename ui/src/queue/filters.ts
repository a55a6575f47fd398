import type { paths } from '../api/schema.gen';
import { createStore } from '../kit/store';

export type QueueQuery = NonNullable<paths['/api/queue']['get']['parameters']['query']>;

export type Filters = Omit<QueueQuery, 'layout' | 'chip' | 'sort' | 'direction' | 'offset' | 'limit'>;

/** Filters last while the console is open. They are not saved, so no launch starts with requests hidden. */
export const queueFilters = createStore<Filters>({});

export function changeFilters(changes: Filters): void {
  const entries = Object.entries({ ...queueFilters.get(), ...changes });
  queueFilters.set(Object.fromEntries(entries.filter(([, value]) => value)));
}

export function clearQueueFilters(): void {
  queueFilters.set({});
}
