import { Check } from 'lucide-react';
import { type ReactNode, useContext, useState } from 'react';
import { Autocomplete, FormValidationContext, ListBox, ListBoxItem, useFilter } from 'react-aria-components';
import { FieldGroup } from './FieldGroup';
import type { Choice } from './fields';
import { SearchBox } from './SearchBox';

interface Props {
  label: string;
  hint?: string;
  name: string;
  choices: Choice[];
  value: string[];
  onChange: (ids: string[]) => void;
  autoFocus?: boolean;
}

/** Picks several from a long list: type a few letters, press Enter, and type the next. */
export function Checklist({ label, hint, name, choices, value, onChange, autoFocus }: Props): ReactNode {
  const [typed, setTyped] = useState('');
  const filter = useFilter({ sensitivity: 'base' });
  const error = useContext(FormValidationContext)[name];
  const picked = choices.filter((choice) => value.includes(choice.id));

  return (
    <FieldGroup label={label} name={name} error={error}>
      <div className="checklist">
        <Autocomplete
          inputValue={typed}
          onInputChange={setTyped}
          filter={(text, part) => filter.contains(text, part)}
        >
          <SearchBox
            label={`Find in ${label}`}
            placeholder="Type to find, Enter to pick"
            autoFocus={autoFocus}
          />
          <ListBox
            className="options"
            aria-label={label}
            items={choices}
            selectionMode="multiple"
            escapeKeyBehavior="none"
            selectedKeys={value}
            onSelectionChange={(keys) => {
              if (keys !== 'all') onChange([...keys].map(String));
              setTyped('');
            }}
            renderEmptyState={() => <p className="options-empty">Nothing matches.</p>}
          >
            {(choice) => (
              <ListBoxItem className="option" textValue={`${choice.label} ${choice.id}`}>
                <span className="check-box">
                  <Check aria-hidden />
                </span>
                <span className="truncate">{choice.label}</span>
                <span className="eyebrow push">{choice.id}</span>
              </ListBoxItem>
            )}
          </ListBox>
        </Autocomplete>
      </div>
      <span className="field-hint" aria-live="polite">
        {picked.length > 0 ? (
          <strong className="soft">Selected: {picked.map((choice) => choice.label).join('; ')}</strong>
        ) : (
          (hint ?? 'None selected.')
        )}
      </span>
    </FieldGroup>
  );
}
