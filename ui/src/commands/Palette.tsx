import { useQuery } from '@tanstack/react-query';
import { ArrowLeftRight, ClipboardList, CornerDownRight, FileText } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Autocomplete, Dialog, Menu, Modal, ModalOverlay, useFilter } from 'react-aria-components';
import { api, body } from '../api/client';
import { useSession } from '../api/queries';
import { nameOf } from '../exchanges/status';
import { closeDialog } from '../kit/Dialog';
import { MenuGroup, MenuOption } from '../kit/Menu';
import { SearchBox } from '../kit/SearchBox';
import { useSettled } from '../kit/useSettled';
import { applicationPath, exchangePath, navigate, requestPath } from '../shell/routes';
import type { CommandGroup } from './registry';
import './commands.css';

/** Runs any command on offer, or jumps to any request, application or exchange. */
export function Palette({ groups }: { groups: CommandGroup[] }): ReactNode {
  const [typed, setTyped] = useState('');
  const filter = useFilter({ sensitivity: 'base' });
  const search = useSettled(typed.trim());
  const { seesRequests, seesApplications, seesExchanges } = useSession();
  const found = useQuery({
    queryKey: ['palette', search],
    queryFn: ({ signal }) =>
      body(api.GET('/api/queue', { params: { query: { search, status: 'any', limit: 6 } }, signal })),
    enabled: seesRequests && search.length > 1,
  });
  const applied = useQuery({
    queryKey: ['palette', 'applications', search],
    queryFn: ({ signal }) =>
      body(api.GET('/api/applications', { params: { query: { search, show: 'all', limit: 6 } }, signal })),
    enabled: seesApplications && search.length > 1,
  });
  const exchanged = useQuery({
    queryKey: ['palette', 'exchanges', search],
    queryFn: ({ signal }) =>
      body(api.GET('/api/exchanges', { params: { query: { search, limit: 6 } }, signal })),
    enabled: seesExchanges && search.length > 1,
  });
  const isSearching =
    search !== typed.trim() || [found, applied, exchanged].some(({ isLoading }) => isLoading);
  const exchanges = isSearching ? [] : (exchanged.data?.rows ?? []);
  const applications = isSearching ? [] : (applied.data?.rows ?? []);
  const rows = isSearching ? [] : (found.data?.rows ?? []);

  const matches = (label: string): boolean => typed.split(' ').every((word) => filter.contains(label, word));
  const matching = groups
    .map(({ title, commands }) => ({
      title,
      commands: commands.filter((each) => !each.unlisted && matches(each.label)),
    }))
    .filter(({ commands }) => commands.length > 0);

  const choose = (run: () => void): void => {
    closeDialog();
    // Focus goes back to the page a frame after a dialog closes, and the command may want to move it from there.
    requestAnimationFrame(() => requestAnimationFrame(run));
  };

  return (
    <ModalOverlay className="scrim" isOpen isDismissable onOpenChange={closeDialog}>
      <Modal className="modal palette">
        <Dialog className="dialog" aria-label="Command palette">
          <Autocomplete inputValue={typed} onInputChange={setTyped}>
            <SearchBox
              label="Find a request or command"
              placeholder="Type a command, file number, applicant or keyword"
              shortcut="Escape"
              autoFocus
            />
            <Menu
              className="options"
              aria-label="Results"
              renderEmptyState={() => (
                <p className="options-empty">
                  {isSearching ? 'Searching…' : (found.error?.message ?? 'No request or command matches.')}
                </p>
              )}
            >
              {matching.map(({ title, commands }) => (
                <MenuGroup key={title} title={title}>
                  {commands.map(({ label, icon = CornerDownRight, shortcut, run }) => (
                    <MenuOption
                      key={label}
                      id={`${title} ${label}`}
                      label={label}
                      icon={icon}
                      shortcut={shortcut}
                      onAction={() => choose(run)}
                    />
                  ))}
                </MenuGroup>
              ))}
              {rows.length > 0 && (
                <MenuGroup title="Requests">
                  {rows.map((row) => (
                    <MenuOption
                      key={row.fileId}
                      id={row.fileId}
                      icon={FileText}
                      label={[row.number, row.stateLabel, row.applicant].filter(Boolean).join(' · ')}
                      detail={row.description ?? undefined}
                      onAction={() => choose(() => navigate(requestPath(row.requestId, row.fileId)))}
                    />
                  ))}
                </MenuGroup>
              )}
              {applications.length > 0 && (
                <MenuGroup title="Applications">
                  {applications.map(({ id, number, serviceName, applicant, waitingFor }) => (
                    <MenuOption
                      key={id}
                      id={id}
                      icon={ClipboardList}
                      label={[number, serviceName, applicant].filter(Boolean).join(' · ')}
                      detail={waitingFor}
                      onAction={() => choose(() => navigate(applicationPath(id)))}
                    />
                  ))}
                </MenuGroup>
              )}
              {exchanges.length > 0 && (
                <MenuGroup title="Exchanges">
                  {exchanges.map((row) => (
                    <MenuOption
                      key={row.exchange.id}
                      id={row.exchange.id}
                      icon={ArrowLeftRight}
                      label={nameOf(row)}
                      detail={row.standing.waitingFor}
                      onAction={() => choose(() => navigate(exchangePath(row.exchange.id)))}
                    />
                  ))}
                </MenuGroup>
              )}
            </Menu>
          </Autocomplete>
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
