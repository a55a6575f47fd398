/** The parts that the request queue and the event queue share. */
import { Plus, Search } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { RadioButton, RadioField, RadioGroup } from 'react-aria-components';
import type { Schema } from '../api/client';
import { useSession } from '../api/queries';
import { useCommands } from '../commands/registry';
import { Button } from '../kit/Button';
import { SearchBox } from '../kit/SearchBox';
import { openNewRequest } from '../request/RequestDialog';
import { prefer, usePreferences } from '../shell/preferences';
import './queue.css';

export const CHIP_LABELS: Record<Schema<'Chip'>, string> = {
  all: 'All requests',
  mine: 'My requests',
  team: 'My team’s',
  watching: 'Watching',
  unassigned: 'Unassigned',
};

export function useChip(): Schema<'Chip'> {
  const { chips } = useSession();
  const { queueChip } = usePreferences();
  return chips.find((chip) => chip === queueChip) ?? chips[0] ?? 'all';
}

export function Chips(): ReactNode {
  const { chips } = useSession();
  useCommands(
    'Queue',
    chips.map((chip, index) => ({
      label: `Show: ${CHIP_LABELS[chip]}`,
      shortcut: String(index + 1),
      run: () => prefer({ queueChip: chip }),
    })),
  );
  return (
    <RadioGroup
      className="segments"
      aria-label="Whose requests"
      orientation="horizontal"
      value={useChip()}
      onChange={(chip) => prefer({ queueChip: chip as Schema<'Chip'> })}
    >
      {chips.map((chip) => (
        <RadioField key={chip} value={chip}>
          <RadioButton className="segment">{CHIP_LABELS[chip]}</RadioButton>
        </RadioField>
      ))}
    </RadioGroup>
  );
}

export function QueueHeader({
  title,
  count,
  children,
}: {
  title: string;
  count: string | undefined;
  children?: ReactNode;
}): ReactNode {
  const { canCreate } = useSession();
  return (
    <header className="page-header">
      <title>{`${title} · Laneway`}</title>
      <h1>{title}</h1>
      <span className="queue-count faint" role="status" aria-label="Count">
        {count}
      </span>
      {children}
      <span className="push" />
      {canCreate && (
        <Button variant="primary" icon={Plus} shortcut="n" onPress={openNewRequest}>
          New request
        </Button>
      )}
    </header>
  );
}

interface SearchProps {
  value: string;
  placeholder: string;
  onChange: (value: string) => void;
  /** Where the down arrow, Enter and Escape lead. */
  grid: HTMLElement | null;
}

export function QuickSearch({ grid, ...props }: SearchProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const focus = (): void => {
    input.current?.focus();
    input.current?.select();
  };
  useCommands('Queue', [{ label: 'Search this list', icon: Search, shortcut: '/', run: focus }]);
  return (
    <div className="quick-search">
      <SearchBox
        label="Search"
        shortcut="/"
        inputRef={input}
        onKeyDown={(event) => {
          if (
            event.key === 'ArrowDown' ||
            event.key === 'Enter' ||
            (event.key === 'Escape' && !props.value)
          ) {
            event.preventDefault();
            grid?.focus();
          }
        }}
        {...props}
      />
    </div>
  );
}
