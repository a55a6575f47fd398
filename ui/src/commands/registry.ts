import type { LucideIcon } from 'lucide-react';
import { useLayoutEffect, useRef } from 'react';

/** Something that staff can do now. One declaration gives it a key and a line in the palette. */
export interface Command {
  label: string;
  icon?: LucideIcon;
  /** A value of `KeyboardEvent.key`, after `Mod+` if it needs Ctrl or ⌘. */
  shortcut?: string;
  /** Whether holding the key down runs it again. */
  repeats?: boolean;
  /** Keeps it out of the palette, for keys that only move the cursor. */
  unlisted?: boolean;
  run: () => void;
}

export interface CommandGroup {
  title: string;
  commands: Command[];
}

const groups = new Set<{ current: CommandGroup }>();

/** Offers commands for as long as the calling component is on screen. */
export function useCommands(title: string, commands: Command[]): void {
  const group = useRef({ title, commands });
  useLayoutEffect(() => {
    group.current = { title, commands };
  });
  useLayoutEffect(() => {
    groups.add(group);
    return () => void groups.delete(group);
  }, []);
}

/** The commands on offer, those of the open screen before the general ones. */
export function offeredCommands(): CommandGroup[] {
  const isGeneral = (group: CommandGroup): number => Number(['General', 'Demo'].includes(group.title));
  const all = [...groups].map((group) => group.current);
  return [...new Set(all.map(({ title }) => title))]
    .map((title) => ({
      title,
      commands: all.filter((group) => group.title === title).flatMap((group) => group.commands),
    }))
    .sort((a, b) => isGeneral(a) - isGeneral(b));
}
