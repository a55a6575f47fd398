import { FileText, Paperclip, X } from 'lucide-react';
import { type ReactNode, useContext, useState } from 'react';
import { FormValidationContext } from 'react-aria-components';
import { Button } from '../kit/Button';
import { FieldGroup } from '../kit/FieldGroup';
import type { FieldText } from '../kit/fields';
import { FileButton } from '../kit/FileButton';
import { objectOf, textOf } from '../kit/json';
import './forms.css';

interface Props extends FieldText {
  name: string;
  /** A file that was just chosen, or the reference to a stored one. */
  value: unknown;
  onChange: (file: File | null) => void;
  isRequired?: boolean;
}

export function FileField({ label, hint, name, value, onChange, isRequired }: Props): ReactNode {
  const problems = useContext(FormValidationContext);
  // As in the other fields, a fault goes once the answer has changed.
  const [answered, setAnswered] = useState<typeof problems>();
  const error = answered === problems ? undefined : problems[name];
  const fileName = value instanceof File ? value.name : textOf(objectOf(value).fileName);
  const change = (file: File | null): void => {
    setAnswered(problems);
    onChange(file);
  };
  return (
    <FieldGroup label={label} name={name} error={error} isRequired={isRequired}>
      <div className="row file-field">
        <FileButton icon={Paperclip} onPick={change}>
          {fileName ? 'Replace' : 'Choose a file'}
        </FileButton>
        {fileName && (
          <>
            <FileText aria-hidden className="faint" />
            <span className="truncate">{fileName}</span>
            <Button
              variant="quiet"
              small
              icon={X}
              aria-label={`Remove ${fileName}`}
              onPress={() => change(null)}
            />
          </>
        )}
      </div>
      {hint && <span className="field-hint">{hint}</span>}
    </FieldGroup>
  );
}
