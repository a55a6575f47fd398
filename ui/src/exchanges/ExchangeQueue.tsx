import { ChevronDown, Inbox, ListFilter, Plus, SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { MenuTrigger } from 'react-aria-components';
import { api, body, type Schema } from '../api/client';
import { CLOCK_INTERVAL_MS } from '../api/queries';
import { Outcomes, type Report } from '../attention/Outcomes';
import { useCommands } from '../commands/registry';
import { useIntegrations } from '../integrations/queries';
import { Button } from '../kit/Button';
import { Choices } from '../kit/Choices';
import { CommandButtons } from '../kit/CommandButtons';
import { Menu, MenuOption } from '../kit/Menu';
import { Empty, Loaded } from '../kit/states';
import { useStore } from '../kit/store';
import { useSettled } from '../kit/useSettled';
import { counted } from '../kit/words';
import { QuickSearch } from '../queue/frame';
import { Grid, KeyHints } from '../queue/Grid';
import { QueueTabs } from '../queue/QueueTabs';
import { usePagedList } from '../queue/usePagedList';
import { PageHeader } from '../shell/PageHeader';
import { exchangePath } from '../shell/routes';
import { columnsFor } from './columns';
import { changeFilters, exchangeFilters, type Filters } from './filters';
import { Listener } from './Listener';
import { offersFor, repairsFor, withNextStep } from './offers';
import { openNewExchange } from './StartDialog';
import { type Status, STATUSES } from './status';
import { useTicks } from './useTicks';
import './exchanges.css';

const ALL = 'all';
/** An exchange is New only until its first step, so that is left to All. */
const SHOWN: Status[] = ['W', 'F', 'T', 'S', 'C'];
/** The host's counts stop here. */
const MOST_COUNTED = 10_000;
const ROW_KEYS = [
  { label: 'Select', shortcut: 'Space' },
  { label: 'Open', shortcut: 'Enter' },
];

export function ExchangeQueue(): ReactNode {
  const filters = useStore(exchangeFilters);
  const [report, setReport] = useState<Report>();
  const search = useSettled(filters.search?.trim() || undefined);
  // A search names one exchange, which is wanted whatever its status.
  const query = { ...filters, search, status: search ? undefined : filters.status };
  const key = JSON.stringify(['exchanges', query.status, query.integration, search, query.reverse]);
  const fetchPage = async (range: { offset: number; limit: number }, signal?: AbortSignal) => ({
    ...(await body(api.GET('/api/exchanges', { params: { query: { ...query, ...range } }, signal }))),
    offset: range.offset,
  });
  const { list, page, error } = usePagedList<Schema<'ExchangeQueue'> & { offset: number }>({
    key,
    fetchPage,
    idOf: ({ exchange }) => exchange.id,
    refetchInterval: CLOCK_INTERVAL_MS,
  });
  const ticks = useTicks(key, (limit) => fetchPage({ offset: 0, limit }));
  const bulk = repairsFor({
    rows: ticks.rows,
    onReport(done) {
      setReport(done);
      ticks.clear();
    },
  });
  const offers = bulk.length > 0 || !list.selected ? bulk : offersFor(list.selected);
  useCommands('Selected exchanges', withNextStep(offers));

  const countOf = (status: Status): number | undefined =>
    page?.statuses.find((each) => each.status === status)?.count;
  return (
    <>
      <PageHeader
        title="Queue"
        tabs={<QueueTabs current="exchanges" />}
        count={page && (page.total >= MOST_COUNTED ? 'At least ' : '') + counted(page.total, 'exchange')}
      >
        <span className="push" />
        <Listener />
        <Button
          variant={bulk.length > 0 ? 'plain' : 'primary'}
          icon={Plus}
          shortcut="n"
          onPress={openNewExchange}
        >
          New exchange
        </Button>
      </PageHeader>
      <div className="page-tools row wrap">
        <Choices<Status | typeof ALL>
          label="Which exchanges"
          choices={[
            ...SHOWN.map((id) => ({ id, label: STATUSES[id].label, count: countOf(id) })),
            { id: ALL, label: 'All' },
          ]}
          value={query.status ?? ALL}
          onChange={(id) =>
            changeFilters({ status: id === ALL ? undefined : id, search: undefined, reverse: undefined })
          }
        />
        <QuickSearch
          value={filters.search ?? ''}
          placeholder="Number, correlation or work id"
          onChange={(text) => changeFilters({ search: text })}
          grid={list.element}
        />
        <IntegrationFilter code={filters.integration} />
        {bulk.length > 0 && <CommandButtons offers={bulk} />}
      </div>
      {report && <Outcomes {...report} onClose={() => setReport(undefined)} />}
      <Loaded query={{ data: page, error }} what="the exchanges">
        {({ total }) =>
          total === 0 ? (
            <NoRows filters={query} />
          ) : (
            <Grid
              label="Exchanges"
              list={list}
              columns={[ticks.column, ...columnsFor(query)]}
              pathOf={({ exchange }) => exchangePath(exchange.id)}
              onTick={ticks.toggle}
              preview={({ exchange, standing }, isSelected) => (
                <>
                  <strong>{exchange.number}</strong>
                  {standing.applicationNumber && <span>For {standing.applicationNumber}</span>}
                  <span className="soft truncate">
                    {exchange.alert ??
                      [standing.step, `Started by ${exchange.startedBy}`].filter(Boolean).join(' · ')}
                  </span>
                  <KeyHints keys={isSelected ? [...offers, ...ROW_KEYS] : []} />
                </>
              )}
            />
          )
        }
      </Loaded>
    </>
  );
}

function IntegrationFilter({ code }: { code: string | undefined }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const integrations = useIntegrations().data ?? [];
  useCommands('Queue', [
    { label: 'Filter by integration', icon: ListFilter, shortcut: 'f', run: () => setOpen(true) },
  ]);
  const choices = [{ code: undefined, description: 'Every integration' }, ...integrations];
  return (
    <MenuTrigger isOpen={isOpen} onOpenChange={setOpen}>
      <Button icon={ListFilter}>
        <span className="visually-hidden">Filter: </span>
        <span className="truncate integration-filter">
          {choices.find((each) => each.code === code)?.description ?? code}
        </span>
        <ChevronDown aria-hidden className="faint" />
      </Button>
      <Menu selectionMode="single" selectedKeys={[`of ${code ?? ''}`]}>
        {choices.map(({ code: integration, description }) => (
          <MenuOption
            key={integration ?? ''}
            id={`of ${integration ?? ''}`}
            label={description}
            onAction={() => changeFilters({ integration })}
          />
        ))}
      </Menu>
    </MenuTrigger>
  );
}

function NoRows({ filters: { status, search, integration } }: { filters: Filters }): ReactNode {
  const widen = <Button onPress={() => exchangeFilters.set({})}>Show all exchanges</Button>;
  if (search ?? integration)
    return (
      <Empty
        icon={SearchX}
        title="No exchanges match"
        text={
          search ? 'Search by a whole number, correlation id or work id.' : 'This integration has none here.'
        }
      >
        {widen}
      </Empty>
    );
  return status ? (
    <Empty
      icon={Inbox}
      title={`No exchange has the status ${STATUSES[status].label}`}
      text="This list fills by itself."
    >
      {widen}
    </Empty>
  ) : (
    <Empty
      icon={Inbox}
      title="No exchanges yet"
      text="An exchange is one run of an integration. Start one here, or have another system start it."
    />
  );
}
