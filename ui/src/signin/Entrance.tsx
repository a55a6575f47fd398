import { useQuery } from '@tanstack/react-query';
import { KeyRound, LogIn } from 'lucide-react';
import type { ReactNode } from 'react';
import { hasLaunchToken, ticket } from '../api/client';
import { Button } from '../kit/Button';
import { Empty, Failure, Loading, Problem } from '../kit/states';
import { useStore } from '../kit/store';
import { forgetSession, isWaitingOutside, signIn, signInOfferQuery, signInProblem } from './session';
import './signin.css';

/** The ways in, for someone whom the host does not know. `isRefused` says that it did a moment ago. */
export function Entrance({ isRefused }: { isRefused: boolean }): ReactNode {
  const offer = useQuery(signInOfferQuery);
  const problem = useStore(signInProblem);
  const isWaiting = useStore(isWaitingOutside);
  const hasEnded = isRefused && ticket.get() !== null;
  const asAdministrator = hasLaunchToken() && (hasEnded || !isRefused) && (
    <Button onPress={forgetSession}>Continue as administrator</Button>
  );

  if (!offer.data) return offer.error ? <Failure error={offer.error} /> : <Loading what="the console" />;
  if (!offer.data.available)
    return asAdministrator ? (
      <Empty icon={KeyRound} tone="blue" title="Sign-in is switched off" text="Settings names no Keycloak.">
        {asAdministrator}
      </Empty>
    ) : (
      <NoAccessLink isRefused={isRefused} />
    );

  const invitation = hasEnded
    ? 'Sign in again to carry on where you were.'
    : 'Use the same account as for the rest of the FOI system.';
  return (
    <Empty
      icon={LogIn}
      tone="blue"
      title={hasEnded ? 'Your session has ended' : 'Sign in to Laneway'}
      text={isWaiting ? 'Finish signing in in your browser. This window will follow.' : invitation}
    >
      {problem && <Problem>{problem}</Problem>}
      <div className="row entrance-ways">
        <Button variant="primary" autoFocus onPress={() => void signIn()}>
          {isWaiting ? 'Open the browser again' : 'Sign in'}
        </Button>
        {asAdministrator}
      </div>
    </Empty>
  );
}

function NoAccessLink({ isRefused }: { isRefused: boolean }): ReactNode {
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
