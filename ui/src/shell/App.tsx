import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { ApiError, ticket } from '../api/client';
import { CLOCK_INTERVAL_MS, referenceQuery, refresh, sessionQuery } from '../api/queries';
import { Button } from '../kit/Button';
import { Failure, Loading } from '../kit/states';
import { useStore } from '../kit/store';
import { Entrance } from '../signin/Entrance';
import { signInProblem, signOut } from '../signin/session';
import { SignInOffer } from '../signin/SignInOffer';
import logo from './logo.svg';
import { Shell } from './Shell';
import './shell.css';

/** Lets the console in once the host has said who this is. */
export function App({ hasToken }: { hasToken: boolean }): ReactNode {
  const session = useQuery({ ...sessionQuery, enabled: hasToken, refetchInterval: CLOCK_INTERVAL_MS });
  // The lists are those of FOI requests, which the host refuses to a service officer.
  const needsReference = session.data?.seesRequests !== false;
  const reference = useQuery({ ...referenceQuery, enabled: hasToken && needsReference });
  const lacksReference = needsReference && !reference.data;
  const error = session.error ?? (session.data && lacksReference ? reference.error : null);
  const hasProblem = useStore(signInProblem) !== null;

  // Days Left changes at midnight, which is no commit and so sends no event.
  const today = session.data?.today.iso;
  useEffect(() => (today ? () => void refresh() : undefined), [today]);

  const status = error instanceof ApiError ? error.status : null;
  const isOutside = !hasToken || status === 401 || hasProblem;
  if (session.data && !lacksReference && !isOutside && status !== 403)
    return (
      <SignInOffer>
        <Shell />
      </SignInOffer>
    );
  return (
    <main className="gate">
      <h1 className="row">
        <img src={logo} alt="" width={28} height={28} /> Laneway
      </h1>
      {isOutside ? (
        <Entrance isRefused={status === 401} />
      ) : error ? (
        <Failure error={error}>
          {ticket.get() ? <Button onPress={() => void signOut()}>Sign out</Button> : undefined}
        </Failure>
      ) : (
        <Loading what="the console" />
      )}
    </main>
  );
}
