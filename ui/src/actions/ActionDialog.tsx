import { type ReactNode, useState } from 'react';
import { ApiError, type Schema } from '../api/client';
import { useSession } from '../api/queries';
import { Checklist } from '../kit/Checklist';
import { DateField } from '../kit/DateField';
import { Checkbox, TextField } from '../kit/fields';
import { FormDialog } from '../kit/FormDialog';
import { PersonField } from '../kit/PersonField';
import { Select } from '../kit/Select';
import { sendAction, verbOf } from './send';

type Input = Schema<'Input'>;

/** By kind or by id. */
const DESTRUCTIVE = ['cancelPayment', 'event:REJECT', 'repair:REJECT_STAGE', 'repair:STOP'];

interface Props {
  action: Schema<'Action'>;
  fileNumber: string;
  /** Fields of the caller's own, above the host's, and what they send. */
  children?: ReactNode;
  more?: () => Promise<Record<string, unknown>>;
  wide?: boolean;
  hasUnsavedWork?: boolean;
}

/** The form of any action, built from the inputs that the host asks for. */
export function ActionDialog({ action, fileNumber, children, more, ...dialog }: Props): ReactNode {
  const [values, setValues] = useState<Record<string, unknown>>(() =>
    Object.fromEntries(action.inputs.map((input) => [input.name, input.value])),
  );
  const submit = async (): Promise<void> => {
    const missing = action.inputs.filter((input) => input.required && isEmpty(values[input.name]));
    if (missing.length > 0) {
      const names = missing.map(({ name }) => name);
      throw new ApiError(names.map(() => 'This is required.').join('\n'), 422, names.join(','));
    }
    const inputs = action.inputs.map((input) => [input.name, toSend(input, values[input.name])] as const);
    await sendAction(action, { ...Object.fromEntries(inputs), ...(await more?.()) });
  };
  const subtitle = action.hint?.includes(fileNumber)
    ? action.hint
    : [fileNumber, action.hint].filter(Boolean).join(' · ');
  // Typing starts at the first thing that is needed and not yet filled in.
  const first = action.inputs.find((input) => input.required && input.value == null) ?? action.inputs[0];
  return (
    <FormDialog
      {...dialog}
      title={verbOf(action)}
      subtitle={subtitle}
      submitLabel={verbOf(action)}
      isDestructive={DESTRUCTIVE.includes(action.kind) || DESTRUCTIVE.includes(action.id)}
      onSubmit={submit}
    >
      {children}
      {action.inputs.map((input) => (
        <InputField
          key={input.name}
          input={input}
          value={values[input.name]}
          autoFocus={input === first && !dialog.wide}
          onChange={(value) => setValues((old) => ({ ...old, [input.name]: value }))}
        />
      ))}
    </FormDialog>
  );
}

function isEmpty(value: unknown): boolean {
  if (typeof value === 'string') return value.trim() === '';
  return value == null || (Array.isArray(value) && value.length === 0);
}

/** A value in the form that its kind is sent in, or undefined to leave it out. */
function toSend(input: Input, entered: unknown): unknown {
  if (isEmpty(entered)) return undefined;
  const value = typeof entered === 'string' ? entered.trim() : entered;
  if (input.kind !== 'number') return value;
  const number = Number(value);
  if (!Number.isFinite(number) || number < 0 || !(input.step || Number.isInteger(number))) {
    throw new ApiError(input.step ? 'Enter a number.' : 'Enter a whole number.', 422, input.name);
  }
  return number;
}

interface FieldProps {
  input: Input;
  value: unknown;
  autoFocus: boolean;
  onChange: (value: unknown) => void;
}

function InputField({ input, value, ...rest }: FieldProps): ReactNode {
  const today = useSession().today.iso;
  const { kind, name, label, choices, required } = input;
  const common = { ...rest, name, label, hint: input.hint ?? undefined };
  const text = typeof value === 'string' || typeof value === 'number' ? String(value) : '';
  switch (kind) {
    case 'checkbox':
      return <Checkbox {...common} isSelected={value === true} />;
    case 'multiSelect':
      return (
        <Checklist {...common} choices={choices} value={Array.isArray(value) ? value.map(String) : []} />
      );
    case 'select':
      return <Select {...common} isRequired={required} choices={choices} value={text || null} />;
    case 'person':
      return <PersonField {...common} isRequired={required} choices={choices} defaultValue={text} />;
    case 'date':
      return <DateField {...common} isRequired={required} today={today} defaultValue={text} />;
    case 'money':
    case 'number':
      return (
        <TextField
          {...common}
          isRequired={required}
          value={text}
          inputMode="decimal"
          placeholder={kind === 'money' ? '0.00' : undefined}
        />
      );
    case 'text':
    case 'longText':
      return (
        <TextField
          {...common}
          isRequired={required}
          value={text}
          rows={kind === 'longText' ? 3 : undefined}
        />
      );
  }
}
