import { ChevronRight, ListFilter, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button as AriaButton, MenuItem, MenuTrigger, SubmenuTrigger } from 'react-aria-components';
import type { Schema } from '../api/client';
import { useReference, useSession } from '../api/queries';
import { useCommands } from '../commands/registry';
import { Button } from '../kit/Button';
import { DateField } from '../kit/DateField';
import { openDialog } from '../kit/Dialog';
import { type Choice, Segments } from '../kit/fields';
import { FormDialog } from '../kit/FormDialog';
import { Menu, MenuOption } from '../kit/Menu';
import { useStore } from '../kit/store';
import { FLAGS } from '../request/status';
import { changeFilters, clearQueueFilters, queueFilters } from './filters';

interface Facet {
  id: 'states' | 'types' | 'ministries' | 'flags' | 'timeliness' | 'status' | 'searchIn';
  label: string;
  choices: Choice[];
  several?: boolean;
}

const choices = (labels: Record<string, string>): Choice[] =>
  Object.entries(labels).map(([id, label]) => ({ id, label }));

const DATE_FIELDS: Record<Schema<'DateField'>, string> = {
  received: 'Received',
  due: 'Due',
  closed: 'Closed',
};

function useFacets(): Facet[] {
  const { states, requestTypes, ministries } = useReference();
  return [
    {
      id: 'states',
      label: 'State',
      several: true,
      choices: states.map(({ name }) => ({ id: name, label: name })),
    },
    { id: 'timeliness', label: 'Timeliness', choices: choices({ overdue: 'Overdue', onTime: 'On Time' }) },
    { id: 'ministries', label: 'Public body', several: true, choices: ministries },
    { id: 'types', label: 'Type', several: true, choices: requestTypes },
    { id: 'flags', label: 'Flags', several: true, choices: FLAGS },
    { id: 'status', label: 'Closed files', choices: choices({ any: 'Included', closed: 'Only' }) },
    {
      id: 'searchIn',
      label: 'Search in',
      choices: choices({
        number: 'ID number',
        description: 'Description',
        applicant: 'Applicant',
        assignee: 'Assignee',
        subjectCode: 'Subject code',
        oipcNumber: 'OIPC number',
      }),
    },
  ];
}

const openDateRange = (): void => openDialog(<DateRangeDialog />);

export function FilterMenu(): ReactNode {
  const facets = useFacets();
  const [isOpen, setOpen] = useState(false);
  useCommands('Queue', [
    { label: 'Filter', icon: ListFilter, shortcut: 'f', run: () => setOpen(true) },
    { label: 'Show overdue files', icon: ListFilter, run: () => changeFilters({ timeliness: 'overdue' }) },
    { label: 'Clear filters', icon: X, run: clearQueueFilters },
  ]);
  return (
    <MenuTrigger isOpen={isOpen} onOpenChange={setOpen}>
      <Button icon={ListFilter} shortcut="f">
        Filter
      </Button>
      <Menu autoFocus="first">
        {facets.map((facet) => (
          <SubmenuTrigger key={facet.id} delay={80}>
            <MenuItem className="option" textValue={facet.label}>
              {facet.label}
              <ChevronRight aria-hidden className="faint push" />
            </MenuItem>
            <FacetMenu facet={facet} placement="end top" />
          </SubmenuTrigger>
        ))}
        <MenuOption label="Date range…" onAction={openDateRange} />
      </Menu>
    </MenuTrigger>
  );
}

function FacetMenu({ facet, placement }: { facet: Facet; placement?: 'end top' }): ReactNode {
  const picked = useStore(queueFilters)[facet.id]?.split(',') ?? [];
  return (
    <Menu
      placement={placement}
      selectionMode={facet.several ? 'multiple' : 'single'}
      escapeKeyBehavior="none"
      selectedKeys={picked}
      onSelectionChange={(keys) =>
        changeFilters({ [facet.id]: keys === 'all' ? undefined : [...keys].join(',') })
      }
    >
      {facet.choices.map(({ id, label }) => (
        <MenuOption key={id} id={id} label={label} />
      ))}
    </Menu>
  );
}

/** The filters in force, each of which can be changed or removed where it stands. */
export function ActiveFilters(): ReactNode {
  const filters = useStore(queueFilters);
  const active = useFacets().filter((facet) => filters[facet.id]);
  const { dateField, from, to } = filters;
  if (active.length === 0 && !from && !to) return null;
  return (
    <div className="active-filters row wrap" role="group" aria-label="Filters in force">
      {active.map((facet) => {
        const picked = facet.choices.filter(({ id }) => filters[facet.id]?.split(',').includes(id));
        return (
          <Tag key={facet.id} label={facet.label} onRemove={() => changeFilters({ [facet.id]: undefined })}>
            <MenuTrigger>
              <AriaButton className="truncate">{picked.map(({ label }) => label).join(', ')}</AriaButton>
              <FacetMenu facet={facet} />
            </MenuTrigger>
          </Tag>
        );
      })}
      {(from ?? to) && (
        <Tag
          label={DATE_FIELDS[dateField ?? 'received']}
          onRemove={() => changeFilters({ dateField: undefined, from: undefined, to: undefined })}
        >
          <AriaButton onPress={openDateRange}>
            {[from && `from ${from}`, to && `to ${to}`].filter(Boolean).join(' ')}
          </AriaButton>
        </Tag>
      )}
      <Button variant="quiet" small onPress={clearQueueFilters}>
        Clear all
      </Button>
    </div>
  );
}

export function Tag({
  label,
  onRemove,
  children,
}: {
  label: string;
  onRemove: () => void;
  children: ReactNode;
}): ReactNode {
  return (
    <span className="filter-tag">
      <span className="soft">{label}</span>
      {children}
      <Button variant="quiet" small icon={X} aria-label={`Remove the ${label} filter`} onPress={onRemove} />
    </span>
  );
}

function DateRangeDialog(): ReactNode {
  const today = useSession().today.iso;
  const [dateField, setDateField] = useState(queueFilters.get().dateField ?? 'received');
  const [from, setFrom] = useState<string | null>(queueFilters.get().from ?? null);
  const [to, setTo] = useState<string | null>(queueFilters.get().to ?? null);
  const apply = (): Promise<void> => {
    changeFilters({
      dateField: (from ?? to) ? dateField : undefined,
      from: from ?? undefined,
      to: to ?? undefined,
    });
    return Promise.resolve();
  };
  return (
    <FormDialog
      title="Filter by date"
      subtitle="Both days are included. Either may be left empty."
      submitLabel="Apply"
      onSubmit={apply}
    >
      <Segments
        label="Date"
        choices={choices(DATE_FIELDS)}
        value={dateField}
        onChange={(id) => setDateField(id as Schema<'DateField'>)}
      />
      <div className="field-pair">
        <DateField label="From" name="from" today={today} defaultValue={from} onChange={setFrom} autoFocus />
        <DateField label="To" name="to" today={today} defaultValue={to} onChange={setTo} />
      </div>
    </FormDialog>
  );
}
