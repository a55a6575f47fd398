import { ChevronsUpDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { ComboBox, Group, Input, ListBox, ListBoxItem, Popover } from 'react-aria-components';
import { Button } from './Button';
import { type Choice, FieldFrame, type FieldText } from './fields';
import { OptionText } from './Menu';

interface Props extends FieldText {
  /** Picking one enters its id. */
  choices: Choice[];
  value: string;
  onChange: (value: string) => void;
  isDisabled?: boolean;
  isInvalid?: boolean;
  'aria-describedby'?: string;
}

/** Any text, with a list of the likely ones. */
export function SuggestField({ label, hint, choices, value, onChange, ...props }: Props): ReactNode {
  return (
    <ComboBox
      className="field"
      allowsCustomValue
      validationBehavior="aria"
      items={choices}
      value={choices.some(({ id }) => id === value) ? value : null}
      onChange={(id) => id !== null && onChange(String(id))}
      inputValue={value}
      onInputChange={onChange}
      {...props}
    >
      <FieldFrame label={label} hint={hint}>
        <Group className="input search">
          <Input spellCheck={false} />
          {choices.length > 0 && <Button variant="quiet" small icon={ChevronsUpDown} />}
        </Group>
      </FieldFrame>
      <Popover className="popover" offset={4}>
        <ListBox<Choice> className="options">
          {(choice) => (
            <ListBoxItem className="option" textValue={choice.id}>
              <OptionText label={choice.label} detail={choice.detail} />
            </ListBoxItem>
          )}
        </ListBox>
      </Popover>
    </ComboBox>
  );
}
