import { preferences } from '../shell/preferences';
import { offeredCommands } from './registry';

const TYPING = 'input:not([type=checkbox], [type=radio]), textarea, [contenteditable], [role=spinbutton]';

function shortcutOf(event: KeyboardEvent): string {
  // Caps Lock must not change what a letter does.
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  return event.ctrlKey || event.metaKey ? `Mod+${key}` : key;
}

function runShortcut(event: KeyboardEvent): void {
  if (event.altKey || event.isComposing || document.querySelector('.scrim, .popover')) return;
  const shortcut = shortcutOf(event);
  if (!shortcut.startsWith('Mod+')) {
    const isTyping = event.target instanceof Element && event.target.matches(TYPING);
    if (isTyping || !preferences.get().singleKeys) return;
  }
  const command = offeredCommands()
    .flatMap((group) => group.commands)
    .find((each) => each.shortcut === shortcut);
  if (!command) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat || command.repeats) command.run();
}

/** Listens in the capture phase, because React Aria's controls keep key presses from bubbling. */
export function listenForShortcuts(): void {
  addEventListener('keydown', runShortcut, { capture: true });
}
