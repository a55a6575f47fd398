import type { ReactNode } from 'react';
import './table.css';

interface Props {
  label: string;
  headings: string[];
  /** The cells of each row. */
  rows: ReactNode[][];
}

/** A short table that is only read. */
export function Table({ label, headings, rows }: Props): ReactNode {
  return (
    <table className="plain-table" aria-label={label}>
      <thead>
        <tr>
          {headings.map((heading) => (
            <th key={heading}>{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells, index) => (
          <tr key={index}>
            {cells.map((cell, column) => (
              <td key={column}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
