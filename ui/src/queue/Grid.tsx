import { ArrowDown, ArrowUp } from 'lucide-react';
import {
  type ComponentProps,
  type CSSProperties,
  type KeyboardEvent,
  type ReactNode,
  useId,
  useState,
} from 'react';
import type { Schema } from '../api/client';
import { useCommands } from '../commands/registry';
import { Button } from '../kit/Button';
import { Key } from '../kit/Key';
import { useFallbackFocus } from '../kit/useFallbackFocus';
import { navigate } from '../shell/routes';
import { type PagedList, ROW_HEIGHT } from './usePagedList';
import './grid.css';

export interface GridColumn<Row> {
  id: string;
  label: string;
  /** The least width in pixels, and its share of any room to spare. */
  width: number;
  grow?: number;
  alignEnd?: boolean;
  hideLabel?: boolean;
  /** A control that takes the label's place. */
  heading?: ReactNode;
  sorted?: 'ascending' | 'descending';
  onSort?: () => void;
  cell: (row: Row) => ReactNode;
}

interface Props<Row> {
  label: string;
  list: PagedList<Row>;
  columns: GridColumn<Row>[];
  pathOf: (row: Row) => string;
  /** What the space bar does, in a list whose rows can be ticked. */
  onTick?: (row: Row) => void;
  /** The line under the table, about the row under the mouse or else the cursor. */
  preview: (row: Row, isSelected: boolean) => ReactNode;
}

/** A table with one tab stop and a cursor, which stays on its row while the data changes around it. */
export function Grid<Row>({ label, list, columns, pathOf, onTick, preview }: Props<Row>): ReactNode {
  const { items, count, cursor, selected, isChanging, moveTo, element, attach } = list;
  const id = useId();
  const [hovered, setHovered] = useState<number>();
  const previewed = items.find((item) => item.index === hovered)?.row ?? selected;
  const step = (rows: number): void => {
    moveTo(cursor + rows);
    setHovered(undefined);
    element?.focus();
  };
  useCommands('List', [
    { label: 'Next row', shortcut: 'j', repeats: true, unlisted: true, run: () => step(1) },
    { label: 'Previous row', shortcut: 'k', repeats: true, unlisted: true, run: () => step(-1) },
  ]);
  useFallbackFocus(element);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target !== event.currentTarget) return;
    const screenful = Math.floor(event.currentTarget.clientHeight / ROW_HEIGHT) - 2;
    const steps: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: screenful,
      PageUp: -screenful,
      End: count,
      Home: -count,
    };
    const rows = steps[event.key];
    if (rows !== undefined) step(rows);
    else if (event.key === 'Enter' && selected) navigate(pathOf(selected));
    else if (event.key === ' ' && selected && onTick) onTick(selected);
    else return;
    event.preventDefault();
  };

  const layout = {
    '--columns': columns
      .map(({ width, grow }) => (grow ? `minmax(${width}px, ${grow}fr)` : `${width}px`))
      .join(' '),
    '--row-height': `${ROW_HEIGHT}px`,
    minWidth: columns.reduce((sum, column) => sum + column.width, 24),
    height: (count + 1) * ROW_HEIGHT,
  } as CSSProperties;

  return (
    <>
      <div
        ref={attach}
        className="grid"
        role="grid"
        tabIndex={0}
        aria-label={label}
        aria-rowcount={count + 1}
        aria-busy={isChanging}
        aria-activedescendant={items.some((item) => item.index === cursor) ? `${id}-${cursor}` : undefined}
        onKeyDown={onKeyDown}
        // A row's tick box would otherwise keep the focus, and with it the arrow keys.
        onFocus={({ target }) => target.matches('[role=gridcell] input') && element?.focus()}
        onMouseLeave={() => setHovered(undefined)}
      >
        <div role="rowgroup" style={layout}>
          <div className="grid-row grid-head" role="row" aria-rowindex={1}>
            {columns.map((column) => (
              <Heading key={column.id} column={column} />
            ))}
          </div>
          {items.map(({ index, top, row, id: rowId }) => (
            <div
              key={rowId}
              id={`${id}-${index}`}
              className="grid-row"
              role="row"
              aria-rowindex={index + 2}
              aria-selected={index === cursor}
              onMouseMove={() => setHovered(index)}
              style={{ top }}
              onClick={(event) => {
                moveTo(index);
                if (row && !(event.target as Element).closest('a, button, label')) navigate(pathOf(row));
              }}
            >
              {columns.map((column) => (
                <div key={column.id} role="gridcell" data-end={column.alignEnd}>
                  {row ? column.cell(row) : <span className="skeleton" />}
                </div>
              ))}
            </div>
          ))}
        </div>
      </div>
      <div className="queue-preview row">{previewed && preview(previewed, previewed === selected)}</div>
    </>
  );
}

function Heading<Row>({ column }: { column: GridColumn<Row> }): ReactNode {
  const { label, heading, hideLabel, alignEnd, sorted, onSort } = column;
  const Arrow = sorted === 'descending' ? ArrowDown : ArrowUp;
  const text = heading ?? <span className={hideLabel ? 'visually-hidden' : undefined}>{label}</span>;
  return (
    <div role="columnheader" aria-sort={sorted} data-end={alignEnd}>
      {onSort ? (
        <button type="button" onClick={onSort}>
          {text}
          {sorted && <Arrow aria-hidden />}
        </button>
      ) : (
        text
      )}
    </div>
  );
}

export function TextCell({ children }: { children: string | number | null | undefined }): ReactNode {
  return <span className="truncate">{children}</span>;
}

export function DateCell({ day }: { day: Schema<'Day'> | null | undefined }): ReactNode {
  return (
    day && (
      <time className="grid-date" dateTime={day.iso}>
        {day.text}
      </time>
    )
  );
}

export function NumberLink({ path, children }: { path: string; children: string }): ReactNode {
  return (
    <a className="grid-link truncate" href={`#${path}`} tabIndex={-1}>
      {children}
    </a>
  );
}

/** A row's usual next step, shown under the mouse and the cursor. */
export function RowAction({
  label,
  ...button
}: ComponentProps<typeof Button> & { label: string }): ReactNode {
  return (
    <span className="row-action">
      <Button small excludeFromTabOrder preventFocusOnPress aria-label={label} {...button} />
    </span>
  );
}

/** The keys at the end of the line under the table. */
export function KeyHints({ keys }: { keys: { label: string; shortcut?: string }[] }): ReactNode {
  return (
    <>
      <span className="push" />
      {keys.map(
        ({ label, shortcut }) =>
          shortcut && (
            <span key={label} className="key-hint">
              <Key shortcut={shortcut} /> {label}
            </span>
          ),
      )}
    </>
  );
}
