import { useQuery } from '@tanstack/react-query';
import { CircleUserRound, LogIn, LogOut } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, MenuTrigger } from 'react-aria-components';
import { ticket } from '../api/client';
import { useSession } from '../api/queries';
import { useCommands } from '../commands/registry';
import { Menu, MenuGroup, MenuOption } from '../kit/Menu';
import { useStore } from '../kit/store';
import { signIn, signInOfferQuery, signOut } from './session';

const SIGN_IN = { label: 'Sign in', icon: LogIn, run: () => void signIn() };
const SIGN_OUT = { label: 'Sign out', icon: LogOut, run: () => void signOut() };

/** The rail's item for who this is. Without Keycloak there is none. */
export function Account(): ReactNode {
  const { me } = useSession();
  const isSignedIn = useStore(ticket) !== null;
  const canSignIn = useQuery(signInOfferQuery).data?.available;
  useCommands('General', isSignedIn ? [SIGN_OUT] : canSignIn ? [SIGN_IN] : []);

  if (!isSignedIn)
    return (
      canSignIn && (
        <Button className="rail-item" onPress={SIGN_IN.run}>
          <LogIn aria-hidden />
          Sign in
        </Button>
      )
    );
  return (
    <MenuTrigger>
      <Button className="rail-item" aria-label={`Account: ${me.name}`}>
        <CircleUserRound aria-hidden />
        Account
      </Button>
      <Menu placement="right bottom">
        <MenuGroup title={`${me.name} · ${me.title}`}>
          <MenuOption label="Sign out" detail={me.id} icon={LogOut} onAction={SIGN_OUT.run} />
        </MenuGroup>
      </Menu>
    </MenuTrigger>
  );
}
