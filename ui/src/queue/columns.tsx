import { Eye } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schema } from '../api/client';
import { capitalised } from '../kit/words';
import { DaysLeft, FlagIcons, Holder, StateBadge, Unknown } from '../request/status';
import { requestPath } from '../shell/routes';
import { type GridColumn, NumberLink, TextCell } from './Grid';

type Row = Schema<'QueueRow'>;

export const pathOfRow = (row: Pick<Row, 'requestId' | 'fileId'>): string =>
  requestPath(row.requestId, row.fileId);

/** What another system did not tell us is unknown, which is not the same as empty. */
function known(row: Row, text: string | null | undefined): ReactNode {
  return text == null && row.adopted ? <Unknown /> : <TextCell>{text}</TextCell>;
}

function date(day: Schema<'Day'> | null | undefined): ReactNode {
  return (
    day && (
      <time className="grid-date" dateTime={day.iso}>
        {day.text}
      </time>
    )
  );
}

/** How each column is drawn. The host says which of them a queue has, and what they are called. */
export const COLUMNS: Record<Schema<'Column'>, Omit<GridColumn<Row>, 'id' | 'label'>> = {
  flags: { width: 46, cell: (row) => <FlagIcons flags={row.flags} /> },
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
  ministries: { width: 88, grow: 0.6, cell: (row) => <TextCell>{row.ministries.join(', ')}</TextCell> },
  requestType: {
    width: 70,
    grow: 0.6,
    cell: (row) => known(row, row.requestType && capitalised(row.requestType.replace(/ .*/, ''))),
  },
  applicant: { width: 114, grow: 1.25, cell: (row) => known(row, row.applicant) },
  onBehalf: { width: 70, grow: 0.6, cell: (row) => <TextCell>{row.onBehalf}</TextCell> },
  category: { width: 80, grow: 1, cell: (row) => known(row, row.category) },
  state: { width: 140, grow: 2.2, cell: (row) => <StateBadge {...row} /> },
  assignee: { width: 116, grow: 1.25, cell: (row) => <Holder assignee={row.assignee} /> },
  daysLeft: { width: 72, alignEnd: true, cell: (row) => <DaysLeft {...row} /> },
  extensions: { width: 40, alignEnd: true, cell: (row) => row.extensions || null },
  pages: { width: 52, alignEnd: true, cell: (row) => row.pages?.toLocaleString('en-CA') },
  received: { width: 98, alignEnd: true, cell: (row) => date(row.received) ?? <Unknown /> },
  recordsDue: { width: 94, alignEnd: true, cell: (row) => date(row.recordsDue) },
  due: {
    width: 150,
    alignEnd: true,
    cell: (row) =>
      row.urgency === 'onHold' ? (
        <span className="faint">N/A</span>
      ) : (
        <span className="row">
          {(row.urgency === 'overdue' || row.urgency === 'dueSoon') && <DaysLeft {...row} />}
          {date(row.due) ?? <Unknown />}
        </span>
      ),
  },
};
