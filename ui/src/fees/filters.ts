import type { paths } from '../api/schema.gen';
import { createStore } from '../kit/store';

export type Query = NonNullable<paths['/api/payments']['get']['parameters']['query']>;
export type Show = NonNullable<Query['show']>;

const NONE: { show: Show; search: string; chip?: Query['chip'] } = { show: 'unpaid', search: '' };

/** They last while the console is open, so that coming back from a request finds the list as it was. */
export const paymentFilters = createStore(NONE);

export function clearPaymentFilters(): void {
  paymentFilters.set(NONE);
}
