import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { ApiError } from '../api/client';
import { Button } from '../kit/Button';
import { TextField } from '../kit/fields';
import './exchanges.css';

export interface Pair {
  key: number;
  name: string;
  value: string;
}

/** JSON keeps its type. Anything else is text, and so is a number too long to be kept exactly. */
export function typed(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER ? text : value;
  } catch {
    return text;
  }
}

/** Throws, at the input concerned, if a name is missing or repeated. `field` is the `PairsField`'s name. */
export function valuesOf<T>(pairs: Pair[], field: string, read: (text: string) => T): Record<string, T> {
  const values = new Map<string, T>();
  for (const { key, name, value } of pairs.filter((pair) => pair.name.trim() || pair.value.trim())) {
    const fault = !name.trim() ? 'Give it a name.' : values.has(name.trim()) && 'This name is given twice.';
    if (fault) throw new ApiError(fault, 422, `${field}.${key}`);
    values.set(name.trim(), read(value));
  }
  return Object.fromEntries(values);
}

interface Props {
  noun: string;
  name: string;
  hint?: string;
  /** Whether every value is text, whatever it looks like. */
  isText?: boolean;
  pairs: Pair[];
  onChange: (pairs: Pair[]) => void;
}

/** Any number of named values. */
export function PairsField({ noun, name, hint, isText, pairs, onChange }: Props): ReactNode {
  const change = (key: number, changes: Partial<Pair>): void =>
    onChange(pairs.map((pair) => (pair.key === key ? { ...pair, ...changes } : pair)));
  const add = (): void => onChange([...pairs, { key: (pairs.at(-1)?.key ?? 0) + 1, name: '', value: '' }]);
  const typing =
    !isText && pairs.length > 0 && 'A number, true or false keeps its type, unless it is in double quotes.';
  return (
    <div className="field pairs">
      {pairs.map(({ key, ...pair }, index) => (
        <div key={key} className="pair" role="group" aria-label={`${noun} ${index + 1}`}>
          <TextField
            label="Name"
            name={`${name}.${key}`}
            autoFocus={!pair.name}
            value={pair.name}
            onChange={(text) => change(key, { name: text })}
          />
          <TextField label="Value" value={pair.value} onChange={(value) => change(key, { value })} />
          <Button
            variant="quiet"
            icon={X}
            aria-label={`Remove ${noun} ${index + 1}`}
            onPress={() => onChange(pairs.filter((each) => each.key !== key))}
          />
        </div>
      ))}
      <Button small icon={Plus} onPress={add}>
        Add a {noun}
      </Button>
      {(hint ?? typing) && <span className="field-hint">{[hint, typing].filter(Boolean).join(' ')}</span>}
    </div>
  );
}
