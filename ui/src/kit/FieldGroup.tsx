import { type ReactNode, useId } from 'react';

interface Props {
  label: string;
  name: string;
  error: string | string[] | undefined;
  isRequired?: boolean | undefined;
  children: ReactNode;
}

/** The label and the error of a field that is made of several controls. */
export function FieldGroup({ label, name, error, isRequired, children }: Props): ReactNode {
  const labelId = useId();
  return (
    <div
      className="field"
      role="group"
      aria-labelledby={labelId}
      data-field={name}
      data-invalid={error ? true : undefined}
    >
      <span id={labelId} className="field-label">
        {label}
        {isRequired && <span aria-hidden className="field-required" />}
      </span>
      {children}
      {error && (
        <span className="field-error" role="alert">
          {error}
        </span>
      )}
    </div>
  );
}
