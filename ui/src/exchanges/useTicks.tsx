import { ListChecks, X } from 'lucide-react';
import { useState } from 'react';
import { useJobs } from '../api/perform';
import { useCommands } from '../commands/registry';
import { Checkbox } from '../kit/fields';
import { announce } from '../kit/toast';
import type { GridColumn } from '../queue/Grid';
import { canRecover, canResume, type Row } from './status';

/** The most that the host takes in one bulk action. */
const MOST = 1000;

interface Ticks {
  /** As they were when ticked, so that a bulk resume ends only the waits that were seen. */
  rows: Row[];
  toggle: (row: Row) => void;
  clear: () => void;
  column: GridColumn<Row>;
}

const isRepairable = (row: Row): boolean => canResume(row) || canRecover(row);

/** The exchanges chosen for a bulk action. They are forgotten when `key`, which names the list, changes. */
export function useTicks(
  key: string,
  fetchFirst: (limit: number) => Promise<{ rows: Row[]; total: number }>,
): Ticks {
  const [ticked, setTicked] = useState({ key, rows: [] as Row[] });
  if (ticked.key !== key) setTicked({ key, rows: [] });
  const jobs = useJobs();
  const { rows } = ticked;
  const ids = new Set(rows.map(({ exchange }) => exchange.id));

  const clear = (): void => setTicked({ key, rows: [] });
  const toggle = (row: Row): void => {
    const others = rows.filter(({ exchange }) => exchange.id !== row.exchange.id);
    setTicked({
      key,
      rows: ids.has(row.exchange.id) || !isRepairable(row) ? others : [...others, row].slice(0, MOST),
    });
  };
  const tickAll = (): void =>
    jobs.start('select all', async () => {
      const found = await fetchFirst(MOST);
      const chosen = found.rows.filter(isRepairable);
      setTicked({ key, rows: chosen });
      if (chosen.length === 0) announce('None of these can be resumed or recovered.');
      else if (found.total > MOST) announce('Only the first 1,000 are taken at a time.');
    });
  const all =
    ids.size > 0
      ? { label: 'Clear the selection', icon: X, run: clear }
      : { label: 'Select all', icon: ListChecks, run: tickAll };
  useCommands('List', [{ ...all, shortcut: 'a' }]);

  const column: GridColumn<Row> = {
    id: 'tick',
    label: 'Selected',
    width: 28,
    heading: (
      <Checkbox
        label={all.label}
        hideLabel
        isSelected={ids.size > 0}
        isIndeterminate={ids.size > 0}
        onChange={all.run}
      />
    ),
    cell: (row) =>
      (isRepairable(row) || ids.has(row.exchange.id)) && (
        <Checkbox
          label={`Select ${row.exchange.number}`}
          hideLabel
          excludeFromTabOrder
          isSelected={ids.has(row.exchange.id)}
          onChange={() => toggle(row)}
        />
      ),
  };
  return { rows, toggle, clear, column };
}
