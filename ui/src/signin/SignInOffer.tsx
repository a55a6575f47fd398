import { useQuery } from '@tanstack/react-query';
import { LogIn } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSession } from '../api/queries';
import { Button } from '../kit/Button';
import { useStore } from '../kit/store';
import { isWaitingOutside, signIn, signInOfferQuery } from './session';
import './signin.css';

/** Tells the administrator, above the console, that RMA takes changes only from signed-in staff. */
export function SignInOffer({ children }: { children: ReactNode }): ReactNode {
  const { connected, me } = useSession();
  const canSignIn = useQuery(signInOfferQuery).data?.available;
  const isWaiting = useStore(isWaitingOutside);
  return (
    <div className="offer-frame">
      {(isWaiting || (canSignIn && connected && me.role === 'administrator')) && (
        <aside className="offer row" data-tone="blue" aria-label="Sign-in">
          <LogIn aria-hidden />
          <span role="status">
            {isWaiting
              ? 'Finish signing in in your browser. This window will follow.'
              : 'RMA holds the record. Sign in to work on its requests under your own name.'}
          </span>
          <Button variant="primary" small onPress={() => void signIn()}>
            {isWaiting ? 'Open the browser again' : 'Sign in'}
          </Button>
        </aside>
      )}
      <div className="offer-console">{children}</div>
    </div>
  );
}
