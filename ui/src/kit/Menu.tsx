import { Check, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  Menu as AriaMenu,
  Header,
  MenuItem,
  type MenuItemProps,
  type MenuProps,
  MenuSection,
  type MenuSectionProps,
  Popover,
  type PopoverProps,
  Text,
} from 'react-aria-components';
import { Key } from './Key';
import './overlay.css';

/** The list under a `MenuTrigger`. */
export function Menu({
  placement = 'bottom start',
  ...props
}: MenuProps<object> & Pick<PopoverProps, 'placement'>): ReactNode {
  return (
    <Popover className="popover" placement={placement} offset={4}>
      <AriaMenu className="options" {...props} />
    </Popover>
  );
}

export function MenuGroup({
  title,
  children,
  ...props
}: Omit<MenuSectionProps<object>, 'children'> & { title: string; children: ReactNode }): ReactNode {
  return (
    <MenuSection {...props}>
      <Header className="options-heading">{title}</Header>
      {children}
    </MenuSection>
  );
}

interface OptionProps extends Omit<MenuItemProps, 'children'> {
  label: string;
  detail?: string;
  icon?: LucideIcon;
  shortcut?: string;
}

export function MenuOption({ label, detail, icon: Icon, shortcut, ...props }: OptionProps): ReactNode {
  return (
    <MenuItem className="option" textValue={label} {...props}>
      {({ isSelected, selectionMode }) => (
        <>
          {Icon && <Icon aria-hidden className="faint" />}
          <OptionText label={label} detail={detail} />
          {shortcut && <Key shortcut={shortcut} decorative />}
          {selectionMode !== 'none' && <Tick isSelected={isSelected} />}
        </>
      )}
    </MenuItem>
  );
}

export function OptionText({ label, detail }: { label: string; detail?: string }): ReactNode {
  return (
    <span className="option-text">
      <Text slot="label" className="truncate">
        {label}
      </Text>
      {detail && (
        <Text slot="description" className="truncate">
          {detail}
        </Text>
      )}
    </span>
  );
}

export function Tick({ isSelected }: { isSelected: boolean }): ReactNode {
  return <Check aria-hidden className="option-tick" visibility={isSelected ? 'visible' : 'hidden'} />;
}
