import { useQuery } from '@tanstack/react-query';
import { KeyRound } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { ApiError } from '../api/client';
import { CLOCK_INTERVAL_MS, referenceQuery, refresh, sessionQuery } from '../api/queries';
import { Empty, Failure, Loading } from '../kit/states';
import logo from './logo.svg';
import { Shell } from './Shell';
import './shell.css';

/** Lets the console in once the host has said who this is. */
export function App({ hasToken }: { hasToken: boolean }): ReactNode {
  const session = useQuery({ ...sessionQuery, enabled: hasToken, refetchInterval: CLOCK_INTERVAL_MS });
  const reference = useQuery({ ...referenceQuery, enabled: hasToken });
  const error = session.error ?? reference.error;

  // Days Left changes at midnight, which is no commit and so sends no event.
  const today = session.data?.today.iso;
  useEffect(() => (today ? () => void refresh() : undefined), [today]);

  const isRefused = error instanceof ApiError && error.status === 401;
  if (session.data && reference.data && !isRefused) return <Shell />;
  return (
    <main className="gate">
      <h1 className="row">
        <img src={logo} alt="" width={28} height={28} /> Laneway
      </h1>
      {!hasToken || isRefused ? (
        <NoAccess isRefused={isRefused} />
      ) : error ? (
        <Failure error={error} />
      ) : (
        <Loading what="the console" />
      )}
    </main>
  );
}

function NoAccess({ isRefused }: { isRefused: boolean }): ReactNode {
  return (
    <Empty
      icon={KeyRound}
      tone="blue"
      title={isRefused ? 'This access link is no longer valid' : 'You need an access link'}
      text={
        <>
          {isRefused && 'Laneway may have been restarted. '}
          Open the console with a link that ends in <code>#token=…</code>, which whoever runs Laneway can give
          you.
        </>
      }
    />
  );
}
