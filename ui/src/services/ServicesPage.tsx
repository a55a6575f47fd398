import { Blocks, FileText, Import, Plus, Route, SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useFilter } from 'react-aria-components';
import { detailOf } from '../applications/labels';
import { NewApplication } from '../applications/NewApplication';
import { type Command, useCommands } from '../commands/registry';
import { Button } from '../kit/Button';
import { Choices } from '../kit/Choices';
import { openDialog } from '../kit/Dialog';
import { FileButton } from '../kit/FileButton';
import { RowList } from '../kit/RowList';
import { Empty, Loaded } from '../kit/states';
import { counted } from '../kit/words';
import { QuickSearch } from '../queue/frame';
import { PageHeader } from '../shell/PageHeader';
import { useOversees } from '../shell/rights';
import { navigate, servicePath } from '../shell/routes';
import { JSON_FILES } from './files';
import { importService, openNewJourney } from './NewService';
import { type ChangeRequest, useChangeRequests, useServices } from './queries';
import { currentOf, VersionBadge } from './status';
import { useUnsaved } from './unsaved';
import '../kit/table.css';
import './services.css';

interface Service {
  id: string;
  /** The published version, or else the newest draft. */
  main: ChangeRequest;
  drafts: ChangeRequest[];
  all: ChangeRequest[];
}

const SHOWS = [
  { id: 'all', label: 'All', has: () => true },
  { id: 'journeys', label: 'Journeys', has: ({ main }: Service) => main.kind !== 'service' },
  { id: 'services', label: 'Single services', has: ({ main }: Service) => main.kind === 'service' },
  { id: 'drafts', label: 'With a draft', has: ({ drafts }: Service) => drafts.length > 0 },
];

/** A service of which every change request was discarded is left out. */
function servicesOf(changes: ChangeRequest[]): Service[] {
  const byCode = new Map<string, ChangeRequest[]>();
  for (const change of changes)
    byCode.set(change.serviceCode, [...(byCode.get(change.serviceCode) ?? []), change]);
  return [...byCode]
    .flatMap(([id, all]) => {
      const drafts = all.filter(({ status }) => status === 'DRAFT');
      const main = currentOf(all) ?? drafts[0];
      return main ? [{ id, main, drafts, all }] : [];
    })
    .sort((a, b) => a.main.serviceName.localeCompare(b.main.serviceName, 'en', { numeric: true }));
}

const apply = ({ id }: Service): void => openDialog(<NewApplication first={id} />);

const commandsOf = (service: Service): Command[] => [
  { label: 'Open the service', shortcut: 'Enter', run: () => navigate(servicePath(service.main.id)) },
  ...(service.main.version
    ? [{ label: 'Apply for this service', icon: Plus, shortcut: 'a', run: () => apply(service) }]
    : []),
];

export function ServicesPage(): ReactNode {
  const query = useChangeRequests();
  const oversees = useOversees();
  const [shown, setShown] = useState('all');
  const [typed, setTyped] = useState('');
  const [list, setList] = useState<HTMLElement | null>(null);
  const filter = useFilter({ sensitivity: 'base' });
  useCommands(
    'Services',
    oversees ? [{ label: 'New journey', icon: Plus, shortcut: 'n', run: openNewJourney }] : [],
  );

  const services = servicesOf(query.data ?? []);
  const rows = services
    .filter((service) => SHOWS.find(({ id }) => id === shown)?.has(service))
    .filter(({ id, main }) => filter.contains(`${main.serviceName} ${id}`, typed.trim()));
  return (
    <>
      <PageHeader title="Services" count={query.data && counted(rows.length, 'service')}>
        <span className="push" />
        {oversees && (
          <>
            <FileButton variant="quiet" icon={Import} accept={JSON_FILES} onPick={importService}>
              Import a file
            </FileButton>
            <Button variant="primary" icon={Plus} shortcut="n" onPress={openNewJourney}>
              New journey
            </Button>
          </>
        )}
      </PageHeader>
      <div className="page-tools row wrap">
        <Choices label="Which services" choices={SHOWS} value={shown} onChange={setShown} />
        <QuickSearch value={typed} placeholder="Search name or code" onChange={setTyped} grid={list} />
      </div>
      <div
        ref={setList}
        className="service-list"
        tabIndex={-1}
        onFocus={({ target }) =>
          target === list && list.querySelector<HTMLElement>('[aria-current]')?.focus()
        }
      >
        <Loaded query={query} what="the services">
          {() =>
            services.length === 0 ? (
              <Empty
                icon={Blocks}
                title="No services yet"
                text="Import a service’s definition file and publish it. A journey then runs several services in order."
              />
            ) : rows.length === 0 ? (
              <Empty icon={SearchX} title="No services match" text="Try fewer letters, or another list." />
            ) : (
              <RowList label="Services" rows={rows} more={undefined} commandsOf={commandsOf}>
                {(service) => <ServiceRow service={service} />}
              </RowList>
            )
          }
        </Loaded>
      </div>
    </>
  );
}

function ServiceRow({ service }: { service: Service }): ReactNode {
  const { id, main, drafts, all } = service;
  const unsavedOf = useUnsaved();
  const published = useServices().data?.find(({ serviceCode }) => serviceCode === id);
  const [Icon, kind] = main.kind === 'service' ? [FileText, 'Service'] : [Route, 'Journey'];
  return (
    <>
      <span className="service-icon" data-tone={main.kind === 'service' ? 'grey' : 'violet'}>
        <Icon aria-hidden />
      </span>
      <div className="file-figure service-name">
        <a className="truncate" href={`#${servicePath(main.id)}`}>
          {main.serviceName}
        </a>
        <span className="eyebrow truncate">
          {kind} · {id}
        </span>
      </div>
      <span className="service-standing">
        <VersionBadge change={main} all={all} />
      </span>
      <div className="row-text">
        {published && <p className="soft truncate">{detailOf(published)}</p>}
        {all
          .filter((change) => drafts.includes(change) || unsavedOf(change.id))
          .map((draft) => (
            <a key={draft.id} className="truncate" href={`#${servicePath(draft.id)}`}>
              Draft by {draft.createdBy}
              {unsavedOf(draft.id) && ', with unsaved changes'}
            </a>
          ))}
      </div>
      {main.version && (
        <Button
          small
          variant="quiet"
          icon={Plus}
          aria-label={`Apply for ${main.serviceName}`}
          onPress={() => apply(service)}
        >
          Apply
        </Button>
      )}
    </>
  );
}
