import { useQuery } from '@tanstack/react-query';
import { ArrowDownUp, Columns3, Inbox, SearchX, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { MenuTrigger } from 'react-aria-components';
import { KINDS, useActions } from '../actions/useActions';
import { api, body, type Schema } from '../api/client';
import { useSession } from '../api/queries';
import { useCommands } from '../commands/registry';
import { Button } from '../kit/Button';
import { Key } from '../kit/Key';
import { Menu, MenuGroup, MenuOption } from '../kit/Menu';
import { Empty, Loaded } from '../kit/states';
import { useStore } from '../kit/store';
import { announceFailure } from '../kit/toast';
import { useSettled } from '../kit/useSettled';
import { counted } from '../kit/words';
import { prefer, usePreferences } from '../shell/preferences';
import { COLUMNS, pathOfRow } from './columns';
import { ActiveFilters, FilterMenu } from './FilterBar';
import { changeFilters, clearQueueFilters, type Filters, queueFilters, type QueueQuery } from './filters';
import { Chips, QueueHeader, QuickSearch, useChip } from './frame';
import { Grid, type GridColumn } from './Grid';
import { QueueTabs } from './QueueTabs';
import { MOST_ROWS, usePagedList } from './usePagedList';

type Row = Schema<'QueueRow'>;

const LAYOUT_LABELS: Record<Schema<'Layout'>, string> = {
  intake: 'Intake',
  processing: 'Processing',
  flex: 'Flex',
  ministry: 'Ministry',
};

const NOTHING_YET: Record<Schema<'Chip'>, [title: string, text: string]> = {
  all: ['No open requests', 'New requests appear here by themselves.'],
  mine: ['Nothing is assigned to you', 'Claim a request from your team’s list to start on it.'],
  team: ['Your team has no open requests', 'New ones appear here by themselves.'],
  watching: ['You are not watching any open request', 'Open a request and choose Watch to follow it here.'],
  unassigned: ['Every request has someone', 'New and released requests appear here by themselves.'],
};

export function RequestQueue(): ReactNode {
  const { layouts, me } = useSession();
  const { queueLayout, queueSort, queueDescending } = usePreferences();
  const filters = useStore(queueFilters);
  const chip = useChip();
  const actions = useActions();

  const layout = layouts.find((each) => each === queueLayout) ?? layouts[0];
  const sort = queueSort && queueSort in COLUMNS ? queueSort : undefined;
  const search = useSettled(filters.search?.trim() || undefined);
  const query: QueueQuery = {
    ...filters,
    search,
    layout,
    chip,
    sort,
    direction: sort && (queueDescending ? 'desc' : 'asc'),
  };
  const { list, page, error } = usePagedList<Schema<'QueuePage'>>({
    key: JSON.stringify(['queue', me.id, Object.entries(query).sort()]),
    fetchPage: (range, signal) =>
      body(api.GET('/api/queue', { params: { query: { ...query, ...range } }, signal })),
    idOf: (row) => row.fileId,
    staysInPlace: (fileId) => actions.isBusy(fileId),
  });

  const hold = (kind: 'claim' | 'release'): void => {
    const row = list.selected;
    if (row?.quickAction?.kind === kind) actions.take(row.quickAction, row.fileId, row.number);
    else if (row) announceFailure(`You cannot ${kind} ${row.number}. Assigned to: ${row.assignee.label}.`);
  };
  useCommands('Queue', [
    { ...KINDS.claim, label: 'Claim the selected file', run: () => hold('claim') },
    { ...KINDS.release, label: 'Release the selected file', run: () => hold('release') },
  ]);

  const quickAction: GridColumn<Row> = {
    id: 'action',
    label: 'Action',
    hideLabel: true,
    width: 68,
    alignEnd: true,
    cell: ({ quickAction: action, fileId, number }) =>
      action && (
        <span className="row-action">
          <Button
            small
            excludeFromTabOrder
            preventFocusOnPress
            aria-label={`${action.label} ${number}`}
            isPending={actions.isBusy(fileId)}
            onPress={() => actions.take(action, fileId, number)}
          >
            {actions.isBusy(fileId) ? undefined : action.label}
          </Button>
        </span>
      ),
  };
  const sortable = ({ id, label }: Schema<'ColumnInfo'>): GridColumn<Row> => ({
    ...COLUMNS[id],
    id,
    label,
    sorted: id === sort ? (queueDescending ? 'descending' : 'ascending') : undefined,
    // Ascending, then descending, then back to the queue's own order.
    onSort: () =>
      prefer({
        queueSort: id === sort && queueDescending ? null : id,
        queueDescending: id === sort && !queueDescending,
      }),
  });

  return (
    <>
      <QueueHeader
        title="Queue"
        tabs={<QueueTabs current="requests" />}
        count={
          page &&
          counted(page.total, 'file') +
            (page.total > MOST_ROWS ? `, of which the first ${counted(MOST_ROWS, 'row')} are listed` : '')
        }
      >
        <OverdueCount query={query} />
      </QueueHeader>
      <div className="page-tools row wrap">
        <Chips />
        <QuickSearch
          value={filters.search ?? ''}
          placeholder="Search number, name, state…"
          onChange={(text) => changeFilters({ search: text })}
          grid={list.element}
        />
        <FilterMenu />
        <span className="push" />
        {sort && (
          <Button variant="quiet" icon={ArrowDownUp} onPress={() => prefer({ queueSort: null })}>
            Default order
          </Button>
        )}
        {layout && layouts.length > 1 && <LayoutMenu layouts={layouts} layout={layout} />}
        <ActiveFilters />
      </div>
      <Loaded
        query={{ data: page, error }}
        what="the queue"
        wayOut={<Button onPress={clearQueueFilters}>Clear filters</Button>}
      >
        {({ total, columns }) =>
          total === 0 ? (
            <NoRows chip={chip} filters={filters} />
          ) : (
            <Grid
              label="Requests"
              list={list}
              columns={[...columns.map(sortable), quickAction]}
              pathOf={pathOfRow}
              preview={(row, isSelected) => <Preview row={row} isSelected={isSelected} />}
            />
          )
        }
      </Loaded>
    </>
  );
}

/** The default order can put late files out of sight, so their number stays in view. */
function OverdueCount({ query }: { query: QueueQuery }): ReactNode {
  const overdue: QueueQuery = {
    ...query,
    sort: undefined,
    direction: undefined,
    timeliness: 'overdue',
    limit: 1,
  };
  const { data } = useQuery({
    queryKey: ['overdue', overdue],
    queryFn: ({ signal }) => body(api.GET('/api/queue', { params: { query: overdue }, signal })),
    enabled: !query.timeliness,
  });
  if (!data?.total || query.timeliness) return null;
  return (
    <button
      type="button"
      className="queue-overdue row"
      onClick={() => changeFilters({ timeliness: 'overdue' })}
    >
      <TriangleAlert aria-hidden />
      {data.total.toLocaleString('en-CA')} past the legislated due date
    </button>
  );
}

function LayoutMenu({
  layouts,
  layout,
}: {
  layouts: Schema<'Layout'>[];
  layout: Schema<'Layout'>;
}): ReactNode {
  return (
    <MenuTrigger>
      <Button variant="quiet" icon={Columns3}>
        Columns: {LAYOUT_LABELS[layout]}
      </Button>
      <Menu placement="bottom end">
        <MenuGroup title="Show the columns of" selectionMode="single" selectedKeys={[layout]}>
          {layouts.map((each) => (
            <MenuOption
              key={each}
              id={each}
              label={LAYOUT_LABELS[each]}
              onAction={() => prefer({ queueLayout: each, queueSort: null })}
            />
          ))}
        </MenuGroup>
      </Menu>
    </MenuTrigger>
  );
}

function NoRows({ chip, filters }: { chip: Schema<'Chip'>; filters: Filters }): ReactNode {
  const [widest] = useSession().chips.toSorted((a, b) => Number(b === 'all') - Number(a === 'all'));
  if (Object.keys(filters).length === 0) {
    const [title, text] = NOTHING_YET[chip];
    return (
      <Empty icon={Inbox} title={title} text={text}>
        {chip !== widest && (
          <Button onPress={() => prefer({ queueChip: widest })}>Show other requests</Button>
        )}
      </Empty>
    );
  }
  const searchEverything = (): void => {
    changeFilters({ status: 'any' });
    prefer({ queueChip: widest });
  };
  return (
    <Empty icon={SearchX} title="No requests match" text="Try fewer words, or fewer filters.">
      <div className="row">
        <Button onPress={clearQueueFilters}>Clear filters</Button>
        {(chip !== widest || filters.status !== 'any') && (
          <Button onPress={searchEverything}>Look in all requests, closed too</Button>
        )}
      </div>
    </Empty>
  );
}

function Preview({ row, isSelected }: { row: Row; isSelected: boolean }): ReactNode {
  const action = row.quickAction;
  const shortcut = action && KINDS[action.kind].shortcut;
  return (
    <>
      <strong>{row.number}</strong>
      {row.applicant && <span className="preview-applicant truncate">{row.applicant}</span>}
      <span className="soft truncate">{row.description}</span>
      <span className="push" />
      {isSelected && shortcut && (
        <span className="key-hint">
          <Key shortcut={shortcut} /> {action.label}
        </span>
      )}
      {isSelected && (
        <span className="key-hint">
          <Key shortcut="Enter" /> Open
        </span>
      )}
    </>
  );
}
