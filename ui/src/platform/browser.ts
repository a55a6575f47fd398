import type { Platform } from './types';

const TOKEN_KEY = 'laneway.token';
const PREFERENCES_KEY = 'laneway.preferences';

/** Moves `#token=…` out of the address, so that it reaches no bookmark or screenshot. */
function takeTokenFromAddress(): boolean {
  const token = /^#token=(.+)$/.exec(location.hash)?.[1];
  if (token === undefined) return false;
  sessionStorage.setItem(TOKEN_KEY, decodeURIComponent(token));
  history.replaceState(null, '', `${location.pathname}#/`);
  return true;
}

function readPreferences(): Record<string, unknown> {
  try {
    return { ...(JSON.parse(localStorage.getItem(PREFERENCES_KEY) ?? '{}') as object) };
  } catch {
    return {};
  }
}

export const browser: Platform = {
  connect() {
    takeTokenFromAddress();
    // Pasting a new link into an open tab changes only the hash, which reloads nothing by itself.
    addEventListener('hashchange', () => takeTokenFromAddress() && location.reload());
    return Promise.resolve({ url: location.origin, token: sessionStorage.getItem(TOKEN_KEY) });
  },

  loadPreferences: () => Promise.resolve(readPreferences()),

  savePreference(key, value) {
    localStorage.setItem(PREFERENCES_KEY, JSON.stringify({ ...readPreferences(), [key]: value }));
    return Promise.resolve();
  },

  saveFile(name, content) {
    const link = document.createElement('a');
    link.href = URL.createObjectURL(content);
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    return Promise.resolve();
  },
};
