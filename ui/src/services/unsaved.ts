/** Edits to a journey that the host does not have yet. They are kept on this computer, through a restart too. */
import { prefer, preferences, usePreferences } from '../shell/preferences';

export interface Unsaved {
  mapping: unknown;
  /** What was saved when the edits began, as JSON, which shows whether someone else has saved since. */
  base: string;
}

export function useUnsaved(): (changeRequestId: string) => Unsaved | undefined {
  const kept = usePreferences();
  return (id) => kept[`unsaved ${id}`] ?? undefined;
}

export function keepUnsaved(id: string, mapping: unknown, saved: unknown): void {
  const savedText = JSON.stringify(saved);
  const base = preferences.get()[`unsaved ${id}`]?.base ?? savedText;
  prefer({ [`unsaved ${id}`]: JSON.stringify(mapping) === savedText ? null : { mapping, base } });
}

export function dropUnsaved(id: string): void {
  if (preferences.get()[`unsaved ${id}`]) prefer({ [`unsaved ${id}`]: null });
}

/** After a save. Whatever was typed while it was on its way stays unsaved. */
export function noteSaved(id: string, saved: unknown): void {
  const unsaved = preferences.get()[`unsaved ${id}`];
  dropUnsaved(id);
  if (unsaved) keepUnsaved(id, unsaved.mapping, saved);
}
