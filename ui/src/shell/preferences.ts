import type { Schema } from '../api/client';
import { createStore, useStore } from '../kit/store';
import { announceFailure } from '../kit/toast';
import { platform } from '../platform';
import type { Unsaved } from '../services/unsaved';

/** What the console remembers between launches. `null` leaves the choice to the host. */
export interface Preferences {
  theme: 'system' | 'light' | 'dark';
  singleKeys: boolean;
  demoRole: string | null;
  queueLayout: Schema<'Layout'> | null;
  queueChip: Schema<'Chip'> | null;
  queueSort: Schema<'Column'> | null;
  queueDescending: boolean;
  swimlaneToScale: boolean;
  /** By change request, so that two tabs on different journeys leave each other's alone. */
  [key: `unsaved ${string}`]: Unsaved | null | undefined;
}

const DEFAULTS: Preferences = {
  theme: 'system',
  singleKeys: true,
  demoRole: null,
  queueLayout: null,
  queueChip: null,
  queueSort: null,
  queueDescending: false,
  swimlaneToScale: false,
};

export const preferences = createStore(DEFAULTS);

export async function loadPreferences(): Promise<void> {
  // Unreadable preferences must not keep anyone from their work.
  const saved = await platform.loadPreferences().catch(() => ({}));
  preferences.set({ ...DEFAULTS, ...saved });
}

export function prefer(changes: Partial<Preferences>): void {
  preferences.set({ ...preferences.get(), ...changes });
  for (const [key, value] of Object.entries(changes)) {
    platform
      .savePreference(key, value)
      .catch(() => announceFailure('Your preference could not be saved for next time.'));
  }
}

export function usePreferences(): Preferences {
  return useStore(preferences);
}
