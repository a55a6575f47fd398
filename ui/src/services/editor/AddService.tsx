import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Autocomplete, Menu, MenuTrigger, Popover, useFilter } from 'react-aria-components';
import { useCommands } from '../../commands/registry';
import { Button } from '../../kit/Button';
import { MenuOption } from '../../kit/Menu';
import { SearchBox } from '../../kit/SearchBox';
import { useServices } from '../queries';
import { LOCAL_SOURCE, type NewStage, type Stage } from './mapping';

const ELSEWHERE: NewStage = {
  serviceCode: '',
  serviceName: '',
  changeRequestId: null,
  serviceSource: 'IREMBO_2_5',
};

export function AddService({
  stages,
  onAdd,
}: {
  stages: Stage[];
  onAdd: (stage: NewStage) => void;
}): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const filter = useFilter({ sensitivity: 'base' });
  const offered = (useServices().data ?? [])
    .filter(({ kind, serviceCode }) => kind === 'service' && !stages.some(({ code }) => code === serviceCode))
    .sort((a, b) => a.serviceName.localeCompare(b.serviceName, 'en', { numeric: true }));
  useCommands('Journey', [{ label: 'Add a service', icon: Plus, shortcut: 'a', run: () => setOpen(true) }]);
  return (
    <MenuTrigger isOpen={isOpen} onOpenChange={setOpen}>
      <Button icon={Plus} shortcut="a">
        Add a service
      </Button>
      <Popover className="popover editor-add" placement="bottom start" offset={4}>
        <Autocomplete filter={(text, part) => filter.contains(text, part)}>
          <SearchBox label="Find a service" placeholder="Type to find, Enter to add" autoFocus />
          <Menu
            className="options"
            renderEmptyState={() => <p className="options-empty">No other published service matches.</p>}
          >
            {offered.map(({ serviceCode, serviceName, changeRequestId }) => (
              <MenuOption
                key={serviceCode}
                label={serviceName}
                detail={serviceCode}
                textValue={`${serviceName} ${serviceCode}`}
                onAction={() =>
                  onAdd({ serviceCode, serviceName, changeRequestId, serviceSource: LOCAL_SOURCE })
                }
              />
            ))}
            <MenuOption
              label="A service in another system"
              detail="iRembo 2.0 or 2.5"
              onAction={() => onAdd(ELSEWHERE)}
            />
          </Menu>
        </Autocomplete>
      </Popover>
    </MenuTrigger>
  );
}
