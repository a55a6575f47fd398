/** The only module that imports Tauri's API. */
import { invoke, isTauri } from '@tauri-apps/api/core';
import { getStore, type Store } from '@tauri-apps/plugin-store';
import type { Connection, Platform } from './types';

export const isDesktop = isTauri();

/** The app opens the store. The page may not, since it could then name any path. */
async function preferences(): Promise<Store> {
  const store = await getStore('preferences.json');
  if (!store) throw new Error('The preferences could not be opened.');
  return store;
}

export const desktop: Platform = {
  connect: () => invoke<Connection>('connection'),

  loadPreferences: async () => Object.fromEntries(await (await preferences()).entries()),

  async savePreference(key, value) {
    const store = await preferences();
    await store.set(key, value);
    await store.save();
  },

  async saveFile(name, content) {
    const bytes = new Uint8Array(await content.arrayBuffer());
    await invoke('save_file', bytes, { headers: { 'file-name': encodeURIComponent(name) } });
  },

  signInOutside: () =>
    invoke<string>('sign_in').catch((why: unknown) => {
      throw new Error(String(why));
    }),
};
