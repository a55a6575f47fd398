import { hasLaunchToken, ticket } from '../api/client';
import { useSession } from '../api/queries';

/** Staff who signed in at the administrator's window can too, since it still holds the launch token. */
export function useCanOpenSettings(): boolean {
  return useSession().me.role === 'administrator' || (ticket.get() !== null && hasLaunchToken());
}
