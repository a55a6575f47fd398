import type { ReactNode } from 'react';
import { MergeTable } from '../applications/MergeTable';
import { Code } from '../kit/Code';
import { objectOf } from '../kit/json';

interface Props {
  messageName?: string | null;
  payload?: unknown;
  isOpen?: boolean;
}

/** The workflow message behind an event: the one place where staff meet engine names and JSON. */
export function Payload({ messageName, payload, isOpen }: Props): ReactNode {
  if (!messageName && payload == null) return null;
  const json = payload == null || typeof payload === 'string' ? payload : JSON.stringify(payload, null, 2);
  const { merged } = objectOf(payload);
  return (
    <>
      {Array.isArray(merged) && <MergeTable merged={merged} />}
      <details open={isOpen && Boolean(messageName)}>
        <summary>Message details</summary>
        <Code value={[messageName, json].filter(Boolean).join('\n')} />
      </details>
    </>
  );
}
