import { CircleAlert, CloudOff, FileQuestion, Lock, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { ApiError } from '../api/client';
import { refresh } from '../api/queries';
import { Button, Spinner } from './Button';

export type Tone = 'grey' | 'blue' | 'teal' | 'violet' | 'green' | 'amber' | 'red';

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  text: ReactNode;
  tone?: Tone;
  /** The next step. */
  children?: ReactNode;
}

export function Empty({ icon: Icon, title, text, tone = 'grey', children }: EmptyProps): ReactNode {
  return (
    <div className="empty" data-tone={tone}>
      <span className="empty-icon">
        <Icon aria-hidden />
      </span>
      <h2>{title}</h2>
      <p>{text}</p>
      {children}
    </div>
  );
}

export function Loading({ what }: { what: string }): ReactNode {
  return (
    <div className="empty" role="status">
      <Spinner /> Loading {what}…
    </div>
  );
}

/** Why something could not be loaded. `children` is the way out when asking again would not help. */
export function Failure({ error, children }: { error: Error; children?: ReactNode }): ReactNode {
  const retry = <Button onPress={() => void refresh()}>Try again</Button>;
  switch (error instanceof ApiError ? error.status : null) {
    case 0:
      return (
        <Empty
          icon={CloudOff}
          tone="amber"
          title="Laneway cannot be reached"
          text="This will load by itself as soon as the connection is back."
        >
          {retry}
        </Empty>
      );
    case 403:
      return (
        <Empty icon={Lock} title="You do not have access" text={error.message}>
          {children}
        </Empty>
      );
    case 404:
      return (
        <Empty icon={FileQuestion} title="Not found" text={error.message}>
          {children}
        </Empty>
      );
    default:
      return (
        <Empty icon={TriangleAlert} tone="red" title="This could not be loaded" text={error.message}>
          {children ?? retry}
        </Empty>
      );
  }
}

interface LoadedProps<T> {
  query: { data: T | undefined; error: Error | null };
  what: string;
  wayOut?: ReactNode;
  children: (data: T) => ReactNode;
}

/** Shows a query's data. It stays through an outage, but goes as soon as the host refuses it. */
export function Loaded<T>({ query: { data, error }, what, wayOut, children }: LoadedProps<T>): ReactNode {
  const isRefused = error instanceof ApiError && error.status >= 400 && error.status < 500;
  if (error && (isRefused || data === undefined))
    return <Failure error={error}>{isRefused ? wayOut : undefined}</Failure>;
  return data === undefined ? <Loading what={what} /> : children(data);
}

export function Problem({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="notice" data-tone="red" role="alert">
      <CircleAlert aria-hidden />
      <span className="prose problem-text">{children}</span>
    </p>
  );
}
