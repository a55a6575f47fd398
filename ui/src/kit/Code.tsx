import type { ReactNode } from 'react';

/** Text as it is, and anything else as JSON. */
export function Code({ value }: { value: unknown }): ReactNode {
  return (
    <pre className="code prose" tabIndex={0}>
      {typeof value === 'string' ? value : JSON.stringify(value, null, 2)}
    </pre>
  );
}
