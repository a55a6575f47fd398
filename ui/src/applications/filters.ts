import type { paths } from '../api/schema.gen';
import { createStore } from '../kit/store';
import { APPLICATIONS_PATH, navigate } from '../shell/routes';

type Query = NonNullable<paths['/api/applications']['get']['parameters']['query']>;

export type Show = NonNullable<Query['show']>;
export type Filters = Pick<Query, 'search' | 'serviceCode' | 'applicant'> & { show: Show };

const FIRST: Filters = { show: 'review' };

/** They last while the console is open. */
export const applicationFilters = createStore(FIRST);

export function changeFilters(changes: Partial<Filters>): void {
  applicationFilters.set({ ...applicationFilters.get(), ...changes });
}

export function resetApplicationFilters(): void {
  applicationFilters.set(FIRST);
}

/** Shows the list that the applicant would see. */
export function showOwnList(applicant: string): void {
  applicationFilters.set({ show: 'all', applicant });
  navigate(APPLICATIONS_PATH);
}
