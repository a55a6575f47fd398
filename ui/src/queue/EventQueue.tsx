import { Activity, SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, body, type Schema } from '../api/client';
import { useSession } from '../api/queries';
import { Button } from '../kit/Button';
import { Empty, Loaded } from '../kit/states';
import { useSettled } from '../kit/useSettled';
import { counted } from '../kit/words';
import { pathOfRow } from './columns';
import { Chips, QueueHeader, QuickSearch, useChip } from './frame';
import { Grid, type GridColumn, NumberLink, TextCell } from './Grid';
import { usePagedList } from './usePagedList';

const COLUMNS: GridColumn<Schema<'EventRow'>>[] = [
  {
    id: 'at',
    label: 'Date and time',
    width: 136,
    cell: (row) => <time className="grid-date">{row.at.text}</time>,
  },
  {
    id: 'number',
    label: 'ID Number',
    width: 156,
    cell: (row) => <NumberLink path={pathOfRow(row)}>{row.number}</NumberLink>,
  },
  { id: 'from', label: 'From', width: 120, grow: 1, cell: (row) => <TextCell>{row.from}</TextCell> },
  { id: 'to', label: 'To', width: 120, grow: 1, cell: (row) => <TextCell>{row.to}</TextCell> },
  {
    id: 'assignee',
    label: 'Assignee',
    width: 120,
    grow: 1,
    cell: (row) => <TextCell>{row.assignee}</TextCell>,
  },
  {
    id: 'content',
    label: 'Content',
    width: 280,
    grow: 3.4,
    cell: (row) => <TextCell>{row.content}</TextCell>,
  },
];

const preview = (row: Schema<'EventRow'>): ReactNode => (
  <>
    <strong>{row.number}</strong>
    <TextCell>{row.content}</TextCell>
  </>
);

export function EventQueue(): ReactNode {
  const { me } = useSession();
  const [typed, setTyped] = useState('');
  const query = { chip: useChip(), search: useSettled(typed.trim() || undefined) };
  const { list, page, error } = usePagedList<Schema<'EventPage'>>({
    key: JSON.stringify(['events', me.id, query]),
    fetchPage: (range, signal) =>
      body(api.GET('/api/queue/events', { params: { query: { ...query, ...range } }, signal })),
    idOf: (row) => row.id,
  });

  const nothing = query.search ? (
    <Empty icon={SearchX} title="No events match" text="Try fewer words.">
      <Button onPress={() => setTyped('')}>Clear search</Button>
    </Empty>
  ) : (
    <Empty
      icon={Activity}
      title="No events yet"
      text="Whatever happens to these requests appears here by itself."
    />
  );
  return (
    <>
      <QueueHeader title="Event Queue" count={page && counted(page.total, 'event')} />
      <div className="page-tools row wrap">
        <Chips />
        <QuickSearch value={typed} placeholder="Search events" onChange={setTyped} grid={list.element} />
      </div>
      <Loaded query={{ data: page, error }} what="events">
        {({ total }) =>
          total === 0 ? (
            nothing
          ) : (
            <Grid label="Events" list={list} columns={COLUMNS} pathOf={pathOfRow} preview={preview} />
          )
        }
      </Loaded>
    </>
  );
}
