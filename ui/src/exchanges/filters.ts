import { createStore } from '../kit/store';
import { EXCHANGES_PATH, navigate } from '../shell/routes';
import type { Status } from './status';

export interface Filters {
  /** Without one, every exchange is listed. */
  status?: Status;
  integration?: string;
  search?: string;
  reverse?: boolean;
}

const FIRST: Filters = { status: 'W' };

/** They last while the console is open. */
export const exchangeFilters = createStore(FIRST);

export function changeFilters(changes: Filters): void {
  exchangeFilters.set({ ...exchangeFilters.get(), ...changes });
}

export function resetExchangeFilters(): void {
  exchangeFilters.set(FIRST);
}

export function showExchangesOf(integration: string): void {
  exchangeFilters.set({ integration });
  navigate(EXCHANGES_PATH);
}
