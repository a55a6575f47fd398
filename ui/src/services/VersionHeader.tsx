import { ChevronDown, Download, FilePlus, Import, Rocket, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { MenuTrigger } from 'react-aria-components';
import type { Schema } from '../api/client';
import { useJobs } from '../api/perform';
import { type Command, useCommands } from '../commands/registry';
import { Button } from '../kit/Button';
import { openDialog } from '../kit/Dialog';
import { FileButton } from '../kit/FileButton';
import { FormDialog } from '../kit/FormDialog';
import { Menu, MenuGroup, MenuOption } from '../kit/Menu';
import { announce } from '../kit/toast';
import { InnerHeader } from '../shell/InnerHeader';
import { useOversees } from '../shell/rights';
import { navigate, servicePath, SERVICES_PATH } from '../shell/routes';
import { discard, publish, startDraft } from './changes';
import { exportSource, type Imported, JSON_FILES, readSource } from './files';
import { type ChangeRequest, useChangeRequests } from './queries';
import { standingOf, VersionBadge } from './status';
import { dropUnsaved } from './unsaved';

interface Props {
  change: ChangeRequest;
  kind: Schema<'ServiceKind'>;
  /** As it is on screen. */
  source: unknown;
  onImport: (source: Imported['source']) => unknown;
  /** Saves what is unsaved, or throws why it cannot be published. */
  beforePublishing?: () => Promise<void>;
  /** The editor's own controls. */
  children?: ReactNode;
}

function confirmPublishing({ id, serviceName }: ChangeRequest, prepare: Props['beforePublishing']): void {
  const submit = async (): Promise<void> => {
    await prepare?.();
    announce(`Version ${(await publish(id)).version} of ${serviceName} is published.`);
  };
  openDialog(
    <FormDialog title={`Publish ${serviceName}?`} submitLabel="Publish" onSubmit={submit}>
      <p className="soft">
        New applications will get this version, and it can no longer be changed. Those under way keep the
        version that they started on.
      </p>
    </FormDialog>,
  );
}

function confirmDiscarding({ id, serviceName }: ChangeRequest): void {
  const submit = async (): Promise<void> => {
    await discard(id);
    navigate(SERVICES_PATH);
    announce(`The draft of ${serviceName} was discarded.`);
  };
  openDialog(
    <FormDialog
      title="Discard this draft?"
      subtitle={serviceName}
      submitLabel="Discard draft"
      isDestructive
      onSubmit={submit}
    >
      <p className="soft">
        It can then no longer be changed or published, and its unsaved changes are lost. Published versions
        stay as they are.
      </p>
    </FormDialog>,
  );
}

/** Names a change request, leads to the service's others, and offers what can be done to it. */
export function VersionHeader({
  change,
  kind,
  source,
  onImport,
  beforePublishing,
  children,
}: Props): ReactNode {
  const all = useChangeRequests().data?.filter(({ serviceCode }) => serviceCode === change.serviceCode) ?? [];
  const oversees = useOversees();
  const jobs = useJobs();
  const isOpen = oversees && change.status === 'DRAFT';

  const take = async (file: File): Promise<void> => {
    const imported = await readSource(file);
    if (imported.kind !== kind)
      throw new Error(`${file.name} describes a ${imported.kind}. Import it from the list of services.`);
    await onImport(imported.source);
    announce(`${file.name} was imported.`);
  };
  const redraft = async (): Promise<void> => {
    await startDraft(change, kind, source);
    dropUnsaved(change.id);
  };
  const toExport: Command = {
    label: 'Export',
    icon: Download,
    run: () => jobs.start('export', () => exportSource(change.serviceCode, source)),
  };
  const toDiscard: Command = { label: 'Discard', icon: Trash2, run: () => confirmDiscarding(change) };
  const next: Command = isOpen
    ? {
        label: 'Publish',
        icon: Rocket,
        shortcut: 'p',
        run: () => confirmPublishing(change, beforePublishing),
      }
    : {
        label: 'Start a new draft',
        icon: FilePlus,
        shortcut: 'e',
        run: () => jobs.start('redraft', redraft),
      };
  const quiet = [...(source === null ? [] : [toExport]), ...(isOpen ? [toDiscard] : [])];
  useCommands('Service', oversees ? [next, ...quiet] : quiet);

  return (
    <InnerHeader title={change.serviceName} trail={[{ label: 'Services', path: SERVICES_PATH }]}>
      <MenuTrigger>
        <Button variant="quiet">
          <span className="visually-hidden">Change request: </span>
          <VersionBadge change={change} all={all} />
          <ChevronDown aria-hidden />
        </Button>
        <Menu>
          <MenuGroup
            title="Change requests, the newest first"
            selectionMode="single"
            selectedKeys={[change.id]}
          >
            {all.map((each) => (
              <MenuOption
                key={each.id}
                id={each.id}
                icon={standingOf(each, all).icon}
                label={standingOf(each, all).label}
                detail={`Started by ${each.createdBy}`}
                onAction={() => navigate(servicePath(each.id))}
              />
            ))}
          </MenuGroup>
        </Menu>
      </MenuTrigger>
      <span className="push" />
      {isOpen && (
        <FileButton
          variant="quiet"
          icon={Import}
          accept={JSON_FILES}
          isPending={jobs.isBusy('import')}
          onPick={(file) => jobs.start('import', () => take(file))}
        >
          Import
        </FileButton>
      )}
      {quiet.map(({ label, icon, run }) => (
        <Button key={label} variant="quiet" icon={icon} onPress={run}>
          {label}
        </Button>
      ))}
      {children}
      {oversees && (
        <Button
          variant="primary"
          icon={next.icon}
          shortcut={next.shortcut}
          isPending={jobs.isBusy('redraft')}
          onPress={next.run}
        >
          {next.label}
        </Button>
      )}
    </InnerHeader>
  );
}
