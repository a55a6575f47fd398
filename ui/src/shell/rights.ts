import { useSession } from '../api/queries';

/** Whether to offer what only supervisors and administrators may do. The host checks each call itself. */
export function useOversees(): boolean {
  const { role } = useSession().me;
  return role === 'administrator' || role === 'supervisor';
}

/** Whether to offer changes to integrations, secrets and senders. */
export function useAdministers(): boolean {
  return useSession().me.role === 'administrator';
}
