import type { ReactNode } from 'react';
import { RadioButton, RadioField, RadioGroup } from 'react-aria-components';
import { useCommands } from '../commands/registry';
import './fields.css';

interface Props<Id extends string> {
  label: string;
  choices: { id: Id; label: string; count?: number }[];
  value: Id;
  onChange: (id: Id) => void;
}

/** Chooses what a list shows, by mouse, by number key or from the palette. */
export function Choices<Id extends string>({ label, choices, value, onChange }: Props<Id>): ReactNode {
  useCommands(
    'List',
    choices.map((choice, index) => ({
      label: `Show: ${choice.label}`,
      shortcut: String(index + 1),
      run: () => onChange(choice.id),
    })),
  );
  return (
    <RadioGroup
      className="segments"
      aria-label={label}
      orientation="horizontal"
      value={value}
      onChange={(id) => onChange(id as Id)}
    >
      {choices.map((choice) => (
        <RadioField key={choice.id} value={choice.id}>
          <RadioButton className="segment">
            {choice.label}
            {choice.count ? (
              <span className="segment-count">{choice.count.toLocaleString('en-CA')}</span>
            ) : null}
          </RadioButton>
        </RadioField>
      ))}
    </RadioGroup>
  );
}
