import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { type Command, useCommands } from '../commands/registry';
import { Button } from './Button';
import { useFallbackFocus } from './useFallbackFocus';
import type { More } from './useLongList';
import './list.css';

interface Props<Row> {
  label: string;
  rows: Row[];
  more: More | undefined;
  /** What can be done to the row under the cursor. `Enter` and a space may be among the keys. */
  commandsOf: (row: Row) => Command[];
  children: (row: Row) => ReactNode;
}

const isRowKey = ({ shortcut }: Command): boolean => shortcut === 'Enter' || shortcut === ' ';

/** Rows too rich for a table, with a cursor. When its row goes, the cursor takes the one that follows. */
export function RowList<Row extends { id: string }>({
  label,
  rows,
  more,
  commandsOf,
  children,
}: Props<Row>): ReactNode {
  const [place, setPlace] = useState({ id: '', index: 0 });
  const [element, setElement] = useState<HTMLElement | null>(null);
  const found = rows.findIndex(({ id }) => id === place.id);
  const cursor = found < 0 ? Math.min(place.index, rows.length - 1) : found;
  const commands = rows[cursor] ? commandsOf(rows[cursor]) : [];

  const step = (by: number): void => {
    const index = Math.max(0, Math.min(cursor + by, rows.length - 1));
    (element?.parentElement?.children[index] as HTMLElement | undefined)?.focus();
  };
  useCommands('List', [
    ...commands.filter((command) => !isRowKey(command)),
    { label: 'Next row', shortcut: 'j', repeats: true, unlisted: true, run: () => step(1) },
    { label: 'Previous row', shortcut: 'k', repeats: true, unlisted: true, run: () => step(-1) },
  ]);
  useFallbackFocus(element);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target !== event.currentTarget) return;
    const steps: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, End: rows.length, Home: -rows.length };
    const by = steps[event.key];
    const command = commands.filter(isRowKey).find(({ shortcut }) => shortcut === event.key);
    if (by !== undefined) step(by);
    else if (command) command.run();
    else return;
    event.preventDefault();
  };

  return (
    <div className="row-list">
      <ul aria-label={label}>
        {rows.map((row, index) => (
          <li
            key={row.id}
            ref={index === cursor ? setElement : undefined}
            tabIndex={index === cursor ? 0 : -1}
            aria-current={index === cursor || undefined}
            onFocus={() => setPlace({ id: row.id, index })}
            onKeyDown={onKeyDown}
          >
            {children(row)}
          </li>
        ))}
      </ul>
      {more && (
        <Button isPending={more.isLoading} onPress={more.load}>
          Show more
        </Button>
      )}
    </div>
  );
}
