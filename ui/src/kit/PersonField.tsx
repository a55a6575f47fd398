import { ChevronsUpDown } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { ComboBox, Group, Input, ListBox, ListBoxItem, Popover } from 'react-aria-components';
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
  return (
    <ComboBox
      className="field"
      allowsCustomValue
      defaultItems={choices}
      inputValue={text}
      onInputChange={change}
      {...props}
    >
      <FieldFrame label={label} hint={hint} isRequired={props.isRequired}>
        <Group className="input search">
          <Input placeholder="Type a name" />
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
