import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { CloudOff, Copy, RadioTower } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, body, type Schema } from '../api/client';
import { liveState } from '../api/live';
import { useCommands } from '../commands/registry';
import { Badge } from '../kit/Badge';
import { copy, Copyable } from '../kit/copy';
import { useStore } from '../kit/store';
import './exchanges.css';

const WHAT = 'address for notifications';

export function useListener(): UseQueryResult<Schema<'Listener'>> {
  return useQuery({
    queryKey: ['listener'],
    queryFn: ({ signal }) => body(api.GET('/api/gateway', { signal })),
  });
}

/** Where senders notify. The console is served by the same listener, so it is up while the console is live. */
export function Listener(): ReactNode {
  const { data } = useListener();
  const isDown = useStore(liveState) === 'reconnecting';
  useCommands(
    'Gateway',
    data ? [{ label: `Copy the ${WHAT}`, icon: Copy, run: () => copy(WHAT, data.notificationsUrl) }] : [],
  );
  if (!data) return null;
  return (
    <div className="row listener" role="status" aria-label="Listener">
      {isDown ? (
        <Badge tone="red" icon={CloudOff} label="Not answering" title="Senders have to try again later." />
      ) : (
        <Badge tone="green" icon={RadioTower} label="Listening" title={`Since ${data.upSince.text}`} />
      )}
      <Copyable what={WHAT} text={data.notificationsUrl} />
    </div>
  );
}
