import { ChevronsUpDown } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  Select as AriaSelect,
  Button,
  ListBox,
  ListBoxItem,
  Popover,
  SelectValue,
} from 'react-aria-components';
import { type Choice, FieldFrame, type FieldText } from './fields';
import { OptionText, Tick } from './Menu';

interface Props extends FieldText {
  choices: Choice[];
  value: string | null;
  onChange: (id: string) => void;
  name?: string;
  placeholder?: string;
  isRequired?: boolean;
  isDisabled?: boolean;
  autoFocus?: boolean;
}

/** Drawn in the page, because WebKitGTK's own select popup ignores the theme. */
export function Select({
  label,
  hint,
  choices,
  onChange,
  placeholder = 'Choose…',
  ...props
}: Props): ReactNode {
  return (
    <AriaSelect
      className="field"
      placeholder={placeholder}
      onChange={(id) => onChange(String(id))}
      {...props}
    >
      <FieldFrame label={label} hint={hint} isRequired={props.isRequired}>
        <Button className="input select">
          <SelectValue className="truncate">
            {({ selectedText, isPlaceholder }) => (isPlaceholder ? placeholder : selectedText)}
          </SelectValue>
          <ChevronsUpDown aria-hidden className="faint push" />
        </Button>
      </FieldFrame>
      <Popover className="popover" offset={4}>
        <ListBox className="options" items={choices}>
          {(choice) => (
            <ListBoxItem className="option" textValue={choice.label}>
              {({ isSelected }) => (
                <>
                  <OptionText label={choice.label} detail={choice.detail} />
                  <Tick isSelected={isSelected} />
                </>
              )}
            </ListBoxItem>
          )}
        </ListBox>
      </Popover>
    </AriaSelect>
  );
}
