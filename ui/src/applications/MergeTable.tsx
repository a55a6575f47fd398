import { type ReactNode, useContext } from 'react';
import { detailValue, Value } from '../forms/Value';
import { objectOf, textOf } from '../kit/json';
import { Table } from '../kit/Table';
import { fieldAt, FormContext, labelAt } from './labels';
import './applications.css';

const PARTS: Record<string, string> = {
  formModel: 'Answer',
  applicationDetails: 'Detail',
  userAttachments: 'Attachment',
  certificates: 'Certificate',
};

/** What an applied trigger changed in its journey. */
export function MergeTable({ merged }: { merged: unknown[] }): ReactNode {
  const fields = useContext(FormContext);
  if (merged.length === 0) return <p className="merge faint">The merge changed nothing.</p>;
  const rows = merged.map(objectOf).map((change) => {
    const [part, name, origin] = [textOf(change.part), textOf(change.name), textOf(change.beforeFrom)];
    const shown = (value: unknown): ReactNode => (
      <Value
        value={part === 'applicationDetails' ? detailValue(value) : value}
        field={fieldAt(fields, name)}
      />
    );
    return [
      <>
        {textOf(objectOf(change.after).certificateName) || labelAt(fields, name)}
        <span className="eyebrow">{PARTS[part]}</span>
      </>,
      <>
        {shown(change.before)}
        {origin && (
          <span className="eyebrow">
            From {origin === 'submission' ? 'the submission' : labelAt(fields, origin)}
          </span>
        )}
      </>,
      shown(change.after),
    ];
  });
  return (
    <div className="merge">
      <Table label="What the merge changed" headings={['Merged', 'Before', 'After']} rows={rows} />
    </div>
  );
}
