import { Eye } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schema } from '../api/client';
import { Badge } from '../kit/Badge';
import { capitalised, counted } from '../kit/words';
import {
  areRecordsLate,
  DaysLeft,
  FlagIcons,
  Holder,
  RECORDS_ARE_LATE,
  StateBadge,
  Unknown,
  WARNINGS,
} from '../request/status';
import { requestPath } from '../shell/routes';
import { DateCell, type GridColumn, NumberLink, TextCell } from './Grid';

type Row = Schema<'QueueRow'>;

export const pathOfRow = (row: Pick<Row, 'requestId' | 'fileId'>): string =>
  requestPath(row.requestId, row.fileId);

/** What another system did not tell us is unknown, which is not the same as empty. */
function known(row: Row, text: string | null | undefined): ReactNode {
  return text == null && row.adopted ? <Unknown /> : <TextCell>{text}</TextCell>;
}

/** Each warning is drawn around its own date, so that it cannot be taken for the date beside it. */
function dueDate({ due, daysLeft, urgency }: Row): ReactNode {
  if (urgency === 'onHold') return <span className="faint">N/A</span>;
  if (!due) return <Unknown />;
  const warning = WARNINGS[urgency];
  if (!warning || daysLeft == null) return <DateCell day={due} />;
  const days = `${counted(Math.abs(daysLeft), 'day')} ${daysLeft < 0 ? 'late' : 'left'}`;
  return (
    <Badge {...warning} title={warning.label} label={`${daysLeft === 0 ? 'Today' : days} · ${due.text}`} />
  );
}

function recordsDueDate(row: Row): ReactNode {
  if (!areRecordsLate(row)) return <DateCell day={row.recordsDue} />;
  return (
    <strong className="toned" data-tone="red" title={RECORDS_ARE_LATE}>
      <DateCell day={row.recordsDue} />
    </strong>
  );
}

/** How each column is drawn. The host says which of them a queue has, and what they are called. */
export const COLUMNS: Record<Schema<'Column'>, Omit<GridColumn<Row>, 'id' | 'label'>> = {
  flags: { width: 42, cell: (row) => <FlagIcons flags={row.flags} /> },
  number: {
    width: 156,
    grow: 1,
    cell: (row) => (
      <>
        <NumberLink path={pathOfRow(row)}>{row.number}</NumberLink>
        {row.watching && <Eye role="img" aria-label="Watching" className="watch-mark" />}
      </>
    ),
  },
  ministries: { width: 84, grow: 0.6, cell: (row) => <TextCell>{row.ministries.join(', ')}</TextCell> },
  requestType: {
    width: 68,
    grow: 0.6,
    cell: (row) => known(row, row.requestType && capitalised(row.requestType.replace(/ .*/, ''))),
  },
  applicant: { width: 104, grow: 1.5, cell: (row) => known(row, row.applicant) },
  onBehalf: { width: 68, grow: 0.6, cell: (row) => <TextCell>{row.onBehalf}</TextCell> },
  category: { width: 108, grow: 1.3, cell: (row) => known(row, row.category) },
  state: { width: 138, grow: 1.8, cell: (row) => <StateBadge {...row} /> },
  assignee: { width: 130, grow: 1.6, cell: (row) => <Holder assignee={row.assignee} /> },
  daysLeft: { width: 68, alignEnd: true, cell: (row) => <DaysLeft {...row} /> },
  extensions: { width: 34, alignEnd: true, cell: (row) => row.extensions || null },
  pages: { width: 52, alignEnd: true, cell: (row) => row.pages?.toLocaleString('en-CA') },
  received: {
    width: 94,
    alignEnd: true,
    cell: (row) => (row.received ? <DateCell day={row.received} /> : <Unknown />),
  },
  recordsDue: { width: 96, alignEnd: true, cell: recordsDueDate },
  due: { width: 212, alignEnd: true, cell: dueDate },
};
