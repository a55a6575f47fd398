/** Inputs that each edit one value of the mapping, and show what the host finds there. */
import { type ReactNode, useId } from 'react';
import { Checkbox, type Choice, type FieldText, TextField } from '../../kit/fields';
import { type JsonPath, pathText, textOf, valueAt, withValue } from '../../kit/json';
import { Select } from '../../kit/Select';
import { SuggestField } from '../../kit/SuggestField';
import { useEditing } from './context';
import { type Finding, LEVELS } from './findings';

export function Notes({ findings, id }: { findings: Finding[]; id?: string }): ReactNode {
  if (findings.length === 0) return null;
  return (
    <ul id={id} className="editor-notes">
      {findings.map(({ level, message }, index) => {
        const { tone, icon: Icon, label } = LEVELS[level];
        return (
          <li key={index} className="toned" data-tone={tone}>
            <Icon role="img" aria-label={label} />
            {message}
          </li>
        );
      })}
    </ul>
  );
}

/** What is found at an entry or under it, except at the keys that have inputs of their own. */
export function OtherNotes({ path, except }: { path: JsonPath; except: RegExp }): ReactNode {
  const start = pathText(path);
  const findings = useEditing()
    .findings.filter((finding) => finding.path.startsWith(start))
    .map((finding) => ({ ...finding, key: finding.path.slice(start.length).replace(/^\./, '') }))
    .filter(({ key }) => !except.test(key))
    .map((finding) =>
      finding.key ? { ...finding, message: `${finding.key}: ${finding.message}` } : finding,
    );
  return <Notes findings={findings} />;
}

interface Props extends FieldText {
  path: JsonPath;
}

interface Bound {
  value: unknown;
  set: (value: unknown) => void;
  state: { isDisabled: boolean; isInvalid: boolean; validationBehavior: 'aria'; 'aria-describedby'?: string };
}

function Input({ path, children }: { path: JsonPath; children: (bound: Bound) => ReactNode }): ReactNode {
  const { mapping, change, isLocked, findings } = useEditing();
  const id = useId();
  const own = findings.filter((finding) => finding.path === pathText(path));
  return (
    <div className="editor-input" data-path={pathText(path)}>
      {children({
        value: valueAt(mapping, path),
        set: (value) => change(withValue(mapping, path, value)),
        state: {
          isDisabled: isLocked,
          isInvalid: own.some(({ level }) => level === 'faults'),
          validationBehavior: 'aria',
          'aria-describedby': own.length > 0 ? id : undefined,
        },
      })}
      <Notes id={id} findings={own} />
    </div>
  );
}

interface TextProps extends Props {
  suggestions?: Choice[];
  /** The mapping with this text, for a value that others must follow. */
  withText?: (text: string) => unknown;
}

/** Emptied, it is `null`. */
export function TextInput({ path, suggestions, withText, ...text }: TextProps): ReactNode {
  const { mapping, change } = useEditing();
  return (
    <Input path={path}>
      {({ value, state }) => {
        const enter = (typed: string): void => {
          if (typed === textOf(value)) return;
          change(withText ? withText(typed) : withValue(mapping, path, typed || null), pathText(path));
        };
        const props = { ...text, ...state, value: textOf(value), onChange: enter };
        return suggestions ? <SuggestField {...props} choices={suggestions} /> : <TextField {...props} />;
      }}
    </Input>
  );
}

const NONE = ' none';

interface PickProps extends Props {
  choices: Choice[];
  /** The label of the choice that stands for `null`, if there is one. */
  none?: string;
  /** What a missing value means. */
  usual?: string;
}

/** A value that is not among the choices is kept, and shown as it is written. */
export function PickInput({ path, choices, none, usual, ...text }: PickProps): ReactNode {
  return (
    <Input path={path}>
      {({ value, set, state }) => {
        const chosen = textOf(value) || usual;
        const strange =
          chosen && !choices.some(({ id }) => id === chosen) ? [{ id: chosen, label: chosen }] : [];
        return (
          <Select
            {...text}
            {...state}
            choices={[...(none ? [{ id: NONE, label: none }] : []), ...choices, ...strange]}
            value={chosen ?? (none ? NONE : null)}
            onChange={(id) => set(id === NONE ? null : id)}
          />
        );
      }}
    </Input>
  );
}

/** With `isInverse`, a tick stands for `false`. */
export function FlagInput({ path, isInverse = false, ...text }: Props & { isInverse?: boolean }): ReactNode {
  return (
    <Input path={path}>
      {({ value, set, state }) => (
        <Checkbox
          {...text}
          {...state}
          isSelected={value === !isInverse}
          onChange={(isOn) => set(isOn !== isInverse)}
        />
      )}
    </Input>
  );
}
