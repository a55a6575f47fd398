import { Check, Minus } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  TextField as AriaTextField,
  CheckboxButton,
  CheckboxField,
  type CheckboxFieldProps,
  CheckboxGroup,
  FieldError,
  Input,
  Label,
  RadioButton,
  RadioField,
  RadioGroup,
  type RadioGroupProps,
  Text,
  TextArea,
  type TextFieldProps,
} from 'react-aria-components';
import './fields.css';

export interface FieldText {
  label: string;
  hint?: string;
}

export interface Choice {
  id: string;
  label: string;
  detail?: string;
}

/** The label above a control, and the hint and error below it. */
export function FieldFrame({
  label,
  hint,
  isRequired,
  children,
}: FieldText & { isRequired?: boolean; children: ReactNode }): ReactNode {
  return (
    <>
      <Label className="field-label">
        {label}
        {isRequired && <span aria-hidden className="field-required" />}
      </Label>
      {children}
      {hint && (
        <Text slot="description" className="field-hint">
          {hint}
        </Text>
      )}
      <FieldError className="field-error" />
    </>
  );
}

export function TextField({
  label,
  hint,
  rows,
  placeholder,
  ...props
}: TextFieldProps & FieldText & { rows?: number; placeholder?: string }): ReactNode {
  return (
    <AriaTextField className="field" autoComplete="off" {...props}>
      <FieldFrame label={label} hint={hint} isRequired={props.isRequired}>
        {rows ? (
          <TextArea className="input" rows={rows} placeholder={placeholder} />
        ) : (
          <Input className="input" placeholder={placeholder} />
        )}
      </FieldFrame>
    </AriaTextField>
  );
}

export function Checkbox({
  label,
  hint,
  hideLabel,
  ...props
}: CheckboxFieldProps & FieldText & { hideLabel?: boolean }): ReactNode {
  return (
    <CheckboxField {...props}>
      <CheckboxButton className="check">
        <span className="check-box">
          {props.isIndeterminate ? <Minus aria-hidden /> : <Check aria-hidden />}
        </span>
        <span className={hideLabel ? 'visually-hidden' : undefined}>{label}</span>
      </CheckboxButton>
      {hint && (
        <Text slot="description" className="field-hint check-hint">
          {hint}
        </Text>
      )}
      <FieldError className="field-error check-hint" />
    </CheckboxField>
  );
}

/** A few choices side by side, of which one is picked. */
export function Segments({
  label,
  hint,
  choices,
  ...props
}: RadioGroupProps & FieldText & { choices: Choice[] }): ReactNode {
  return (
    <RadioGroup className="field" orientation="horizontal" {...props}>
      <FieldFrame label={label} hint={hint} isRequired={props.isRequired}>
        <div className="segments">
          {choices.map((choice) => (
            <RadioField key={choice.id} value={choice.id}>
              <RadioButton className="segment">{choice.label}</RadioButton>
            </RadioField>
          ))}
        </div>
      </FieldFrame>
    </RadioGroup>
  );
}

/** A few choices that each need a sentence, of which one is picked. */
export function Radios({
  label,
  hint,
  choices,
  autoFocus,
  ...props
}: RadioGroupProps & FieldText & { choices: Choice[]; autoFocus?: boolean }): ReactNode {
  return (
    <RadioGroup className="field" {...props}>
      <FieldFrame label={label} hint={hint} isRequired={props.isRequired}>
        {choices.map((choice, index) => (
          <RadioField key={choice.id} value={choice.id} autoFocus={autoFocus && index === 0}>
            <RadioButton className="radio">
              {choice.label}
              <span className="field-hint">{choice.detail}</span>
            </RadioButton>
          </RadioField>
        ))}
      </FieldFrame>
    </RadioGroup>
  );
}

interface TicksProps<Id> extends FieldText {
  choices: { id: Id; label: string }[];
  value: Id[];
  onChange: (ids: Id[]) => void;
}

/** A short list, of which any number are picked. */
export function Ticks<Id extends string>({
  label,
  hint,
  choices,
  value,
  onChange,
}: TicksProps<Id>): ReactNode {
  return (
    <CheckboxGroup className="field" value={value} onChange={(ids) => onChange(ids as Id[])}>
      <FieldFrame label={label} hint={hint}>
        {choices.map((choice) => (
          <Checkbox key={choice.id} value={choice.id} label={choice.label} />
        ))}
      </FieldFrame>
    </CheckboxGroup>
  );
}
