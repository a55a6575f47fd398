import { Inbox, Plus, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, body, type Schema } from '../api/client';
import { useJobs } from '../api/perform';
import { useSession } from '../api/queries';
import { useCommands } from '../commands/registry';
import { Button } from '../kit/Button';
import { Choices } from '../kit/Choices';
import { Empty, Loaded } from '../kit/states';
import { useStore } from '../kit/store';
import { useSettled } from '../kit/useSettled';
import { counted } from '../kit/words';
import { QuickSearch } from '../queue/frame';
import { Grid, type GridColumn, KeyHints, RowAction } from '../queue/Grid';
import { QueueTabs } from '../queue/QueueTabs';
import { usePagedList } from '../queue/usePagedList';
import { PageHeader } from '../shell/PageHeader';
import { applicationPath } from '../shell/routes';
import { COLUMNS } from './columns';
import { applicationFilters, changeFilters, type Filters, type Show } from './filters';
import { openNewApplication } from './NewApplication';
import { QueueFilters } from './QueueFilters';
import { commandsOf, type Step, useSteps } from './useSteps';

type Row = Schema<'ApplicationRow'>;

const SHOWS: { id: Show; label: string; nothing: string }[] = [
  { id: 'review', label: 'To review', nothing: 'Nothing waits for an officer' },
  { id: 'mine', label: 'Mine', nothing: 'You hold no application' },
  { id: 'applicant', label: 'With the applicant', nothing: 'Nothing waits for an applicant' },
  { id: 'journeys', label: 'Journeys', nothing: 'No journey is under way' },
  { id: 'stalled', label: 'Stalled', nothing: 'No journey is stalled' },
  { id: 'all', label: 'All', nothing: 'No applications yet' },
];

export function ApplicationQueue(): ReactNode {
  const { me } = useSession();
  const filters = useStore(applicationFilters);
  const stepsOf = useSteps();
  const jobs = useJobs();
  const query = { ...filters, search: useSettled(filters.search?.trim() || undefined) };
  const { list, page, error } = usePagedList<Schema<'ApplicationQueue'>>({
    key: JSON.stringify(['applications', me.id, Object.entries(query).sort()]),
    fetchPage: (range, signal) =>
      body(api.GET('/api/applications', { params: { query: { ...query, ...range } }, signal })),
    idOf: (row) => row.id,
    staysInPlace: jobs.isBusy,
  });
  useCommands('Selected application', list.selected ? commandsOf(stepsOf(list.selected)) : []);

  const nextStep: GridColumn<Row> = {
    id: 'action',
    label: 'Next step',
    hideLabel: true,
    width: 92,
    alignEnd: true,
    cell(row) {
      const step = stepsOf(row).find(({ action }) => action.primary);
      return (
        step && (
          <RowAction label={`${step.label} ${row.number}`} isPending={step.isBusy} onPress={step.run}>
            {step.isBusy ? undefined : step.action.kind === 'repair' ? 'Repair' : step.label.split(' ')[0]}
          </RowAction>
        )
      );
    },
  };

  return (
    <>
      <PageHeader
        title="Queue"
        tabs={<QueueTabs current="applications" />}
        count={page && (page.capped ? 'More than ' : '') + counted(page.total, 'application')}
      >
        <span className="push" />
        <Button variant="primary" icon={Plus} shortcut="n" onPress={openNewApplication}>
          New application
        </Button>
      </PageHeader>
      <div className="page-tools row wrap">
        <Choices
          label="Which applications"
          choices={SHOWS}
          value={filters.show}
          onChange={(show) => changeFilters({ show })}
        />
        <QuickSearch
          value={filters.search ?? ''}
          placeholder="Search number, bill, name…"
          onChange={(search) => changeFilters({ search })}
          grid={list.element}
        />
        <QueueFilters selectedApplicant={list.selected?.applicant} />
      </div>
      <Loaded query={{ data: page, error }} what="the applications">
        {({ total }) =>
          total === 0 ? (
            <NoRows filters={query} />
          ) : (
            <Grid
              label="Applications"
              list={list}
              columns={[...COLUMNS, nextStep]}
              pathOf={({ id }) => applicationPath(id)}
              preview={(row, isSelected) => (
                <Preview row={row} steps={isSelected ? stepsOf(row) : undefined} />
              )}
            />
          )
        }
      </Loaded>
    </>
  );
}

function NoRows({ filters: { show, ...narrowing } }: { filters: Filters }): ReactNode {
  const widen = show !== 'all' && (
    <Button onPress={() => changeFilters({ show: 'all' })}>Look in all applications</Button>
  );
  if (!Object.values(narrowing).some(Boolean))
    return (
      <Empty
        icon={Inbox}
        title={SHOWS.find(({ id }) => id === show)?.nothing ?? ''}
        text="This list fills by itself."
      >
        {widen}
      </Empty>
    );
  return (
    <Empty
      icon={SearchX}
      title="No applications match"
      text="Search by a whole number, or by the start of a name."
    >
      <div className="row">
        <Button onPress={() => applicationFilters.set({ show })}>Clear filters</Button>
        {widen}
      </div>
    </Empty>
  );
}

/** Only the row under the cursor has `steps`, since the keys act on it. */
function Preview({ row, steps }: { row: Row; steps: Step[] | undefined }): ReactNode {
  const keys = steps
    ? [...steps.filter(({ action }) => !action.blocked), { label: 'Open', shortcut: 'Enter' }]
    : [];
  return (
    <>
      <strong>{row.number}</strong>
      {row.parentNumber && <span>Part of {row.parentNumber}</span>}
      <span className="soft truncate">{row.waitingFor}</span>
      <KeyHints keys={keys} />
    </>
  );
}
