import type { ReactNode } from 'react';
import { useSession } from '../api/queries';
import { DateField } from '../kit/DateField';
import { Checkbox, Segments, TextField } from '../kit/fields';
import { type JsonObject, objectOf, textOf } from '../kit/json';
import { Select } from '../kit/Select';
import { type Field, isSkipped, labelOf } from './answers';
import { FileField } from './FileField';
import './forms.css';

/** More than this many, or longer than this together, do not fit side by side. */
const MOST_SEGMENTS = 4;
const LONGEST_SEGMENTS = 36;

interface Props {
  fields: Field[];
  answers: JsonObject;
  onChange: (answers: JsonObject) => void;
  /** Where these answers are in what is sent. Each field is named by its path, so the host's faults find it. */
  path?: string;
}

/** A service's form. The host checks the answers. */
export function FormFields({ fields, answers, onChange, path = 'formModel' }: Props): ReactNode {
  return (
    <div className="form-fields">
      {fields
        .filter((field) => !isSkipped(field, answers))
        .map((field) => (
          <div key={field.key} data-kind={field.type} data-asks={isQuestion(field, fields) || undefined}>
            <Answer
              field={field}
              name={`${path}.${field.key}`}
              value={answers[field.key]}
              onChange={(value) => onChange({ ...answers, [field.key]: value })}
            />
          </div>
        ))}
    </div>
  );
}

const isQuestion = ({ key }: Field, fields: Field[]): boolean =>
  fields.some(({ props }) => props?.skippedBy === key);

interface AnswerProps {
  field: Field;
  name: string;
  value: unknown;
  onChange: (value: unknown) => void;
}

function Answer({ field, name, value, onChange }: AnswerProps): ReactNode {
  const today = useSession().today.iso;
  const { required, description, options = [] } = field.props ?? {};
  const common = {
    name,
    onChange,
    label: labelOf(field),
    hint: description ?? undefined,
    isRequired: required,
  };
  const text = textOf(value);
  const choices = options.map((option) => ({ id: option.value, label: option.label }));
  switch (field.type) {
    case 'formly-group':
      return (
        <fieldset className="form-group">
          <legend>{common.label}</legend>
          {field.fieldGroup?.length ? (
            <FormFields fields={field.fieldGroup} answers={objectOf(value)} onChange={onChange} path={name} />
          ) : (
            <p className="faint">This service asks nothing here.</p>
          )}
        </fieldset>
      );
    case 'checkbox':
      return <Checkbox {...common} isSelected={value === true} />;
    case 'radio':
    case 'select': {
      const length = choices.reduce((sum, { label }) => sum + label.length, 0);
      const fits = field.type === 'radio' && choices.length <= MOST_SEGMENTS && length <= LONGEST_SEGMENTS;
      const Picker = fits ? Segments : Select;
      return <Picker {...common} choices={choices} value={text || null} />;
    }
    case 'date':
      return <DateField {...common} today={today} defaultValue={text} />;
    case 'file':
      return <FileField {...common} value={value} />;
    case 'number':
      return <TextField {...common} value={text} inputMode="decimal" />;
    case 'input':
    case 'textarea':
      return <TextField {...common} value={text} rows={field.type === 'textarea' ? 3 : undefined} />;
  }
}
