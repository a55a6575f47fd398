/** The parts that the lists of requests, events and payments share. */
import { Plus, Search } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import type { Schema } from '../api/client';
import { useSession } from '../api/queries';
import { useCommands } from '../commands/registry';
import { Button } from '../kit/Button';
import { Choices } from '../kit/Choices';
import { SearchBox } from '../kit/SearchBox';
import { openNewRequest } from '../request/RequestDialog';
import { PageHeader } from '../shell/PageHeader';
import { prefer, usePreferences } from '../shell/preferences';
import { ImportButton } from './ImportButton';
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
  return (
    <Choices
      label="Whose requests"
      choices={chips.map((id) => ({ id, label: CHIP_LABELS[id] }))}
      value={useChip()}
      onChange={(queueChip) => prefer({ queueChip })}
    />
  );
}

export function QueueHeader({
  title,
  tabs,
  count,
  children,
}: {
  title: string;
  tabs?: ReactNode;
  count: string | undefined;
  children?: ReactNode;
}): ReactNode {
  const { canCreate } = useSession();
  return (
    <PageHeader title={title} tabs={tabs} count={count}>
      {children}
      <span className="push" />
      <ImportButton />
      {canCreate && (
        <Button variant="primary" icon={Plus} shortcut="n" onPress={openNewRequest}>
          New request
        </Button>
      )}
    </PageHeader>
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
  useCommands('List', [{ label: 'Search this list', icon: Search, shortcut: '/', run: focus }]);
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
