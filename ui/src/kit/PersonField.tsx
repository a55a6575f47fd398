import { ChevronsUpDown } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { ComboBox, Group, Input, ListBox, ListBoxItem, Popover, useFilter } from 'react-aria-components';
import { Button } from './Button';
import { type Choice, FieldFrame, type FieldText } from './fields';

interface Props extends FieldText {
  name: string;
  choices: Choice[];
  defaultValue: string;
  /** Gets a listed person's id, or else the text as typed. */
  onChange: (value: string) => void;
  isRequired?: boolean;
  autoFocus?: boolean;
}

export function PersonField({ label, hint, choices, defaultValue, onChange, ...props }: Props): ReactNode {
  const [text, setText] = useState(
    choices.find((choice) => choice.id === defaultValue)?.label ?? defaultValue,
  );
  const change = (typed: string): void => {
    setText(typed);
    onChange(choices.find((choice) => choice.label === typed)?.id ?? typed);
  };
  const filter = useFilter({ sensitivity: 'base' });
  const isListed = choices.some((choice) => choice.label === text);
  const nearest =
    text && !isListed ? choices.find((choice) => filter.contains(choice.label, text)) : undefined;
  // Enter on part of a name means that person, not a new one called by the part.
  const complete = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || !nearest || event.currentTarget.hasAttribute('aria-activedescendant'))
      return;
    event.preventDefault();
    event.stopPropagation();
    change(nearest.label);
  };
  const warning =
    text.trim() && !isListed ? 'This name is not on the staff list. It will be kept as typed.' : undefined;
  return (
    <ComboBox
      className="field"
      allowsCustomValue
      defaultItems={choices}
      inputValue={text}
      onInputChange={change}
      {...props}
    >
      <FieldFrame label={label} hint={warning ?? hint} isRequired={props.isRequired}>
        <Group className="input search">
          <Input placeholder="Type a name" onKeyDownCapture={complete} />
          <Button variant="quiet" small icon={ChevronsUpDown} />
        </Group>
      </FieldFrame>
      <Popover className="popover" offset={4}>
        <ListBox<Choice> className="options">
          {(choice) => <ListBoxItem className="option">{choice.label}</ListBoxItem>}
        </ListBox>
      </Popover>
    </ComboBox>
  );
}
