import { ListFilter, UserRound } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { MenuTrigger } from 'react-aria-components';
import { ApiError } from '../api/client';
import { useCommands } from '../commands/registry';
import { Button } from '../kit/Button';
import { openDialog } from '../kit/Dialog';
import { TextField } from '../kit/fields';
import { FormDialog } from '../kit/FormDialog';
import { Menu, MenuGroup, MenuOption } from '../kit/Menu';
import { useStore } from '../kit/store';
import { Tag } from '../queue/FilterBar';
import { useServices } from '../services/queries';
import { applicationFilters, changeFilters, showOwnList } from './filters';

/** The Filter menu, and the filters in force. */
export function QueueFilters({
  selectedApplicant,
}: {
  selectedApplicant: string | null | undefined;
}): ReactNode {
  const { serviceCode, applicant } = useStore(applicationFilters);
  const [isOpen, setOpen] = useState(false);
  const services = useServices(isOpen || Boolean(serviceCode)).data ?? [];
  const askWhose = (): void => openDialog(<OwnListDialog suggested={selectedApplicant ?? ''} />);
  useCommands('Queue', [
    { label: 'Filter', icon: ListFilter, shortcut: 'f', run: () => setOpen(true) },
    { label: 'Show an applicant’s own list', icon: UserRound, shortcut: 'o', run: askWhose },
  ]);
  return (
    <>
      <MenuTrigger isOpen={isOpen} onOpenChange={setOpen}>
        <Button icon={ListFilter} shortcut="f">
          Filter
        </Button>
        <Menu autoFocus="first">
          <MenuOption label="An applicant’s own list…" shortcut="o" onAction={askWhose} />
          <MenuGroup title="Service" selectionMode="single" selectedKeys={serviceCode ? [serviceCode] : []}>
            {services.map(({ serviceCode: code, serviceName }) => (
              <MenuOption
                key={code}
                id={code}
                label={serviceName}
                onAction={() => changeFilters({ serviceCode: code === serviceCode ? undefined : code })}
              />
            ))}
          </MenuGroup>
        </Menu>
      </MenuTrigger>
      {(serviceCode ?? applicant) && (
        <div className="active-filters row wrap" role="group" aria-label="Filters in force">
          {serviceCode && (
            <Tag label="Service" onRemove={() => changeFilters({ serviceCode: undefined })}>
              <strong className="truncate">
                {services.find((each) => each.serviceCode === serviceCode)?.serviceName ?? serviceCode}
              </strong>
            </Tag>
          )}
          {applicant && (
            <>
              <Tag label="Own list" onRemove={() => changeFilters({ applicant: undefined })}>
                <strong className="truncate">{applicant}</strong>
              </Tag>
              <span className="eyebrow">Services that a journey hides from the applicant are left out.</span>
            </>
          )}
        </div>
      )}
    </>
  );
}

function OwnListDialog({ suggested }: { suggested: string }): ReactNode {
  const [name, setName] = useState(suggested);
  const show = (): Promise<void> =>
    name.trim()
      ? Promise.resolve(showOwnList(name.trim()))
      : Promise.reject(new ApiError('This is required.', 422, 'applicant'));
  return (
    <FormDialog
      title="An applicant’s own list"
      subtitle="The applications that they can see themselves."
      submitLabel="Show the list"
      onSubmit={show}
    >
      <TextField
        label="Applicant"
        name="applicant"
        hint="The whole name."
        isRequired
        autoFocus
        value={name}
        onChange={setName}
      />
    </FormDialog>
  );
}
