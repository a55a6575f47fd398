import { Import } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, body } from '../api/client';
import { perform, useJobs } from '../api/perform';
import { useSession } from '../api/queries';
import { useCommands } from '../commands/registry';
import { Button } from '../kit/Button';

const LABEL = 'Bring in RMA’s open requests';

/** RMA tells Laneway of a request only when it changes, so those that were open before must be asked for. */
export function ImportButton(): ReactNode {
  const { connected, me } = useSession();
  const jobs = useJobs();
  const isOffered = connected && me.role !== 'ministry';
  const run = (): void => jobs.start('import', () => perform(body(api.POST('/api/mirror/import'))));
  useCommands('Queue', isOffered ? [{ label: LABEL, icon: Import, run }] : []);
  return (
    isOffered && (
      <Button variant="quiet" icon={Import} isPending={jobs.isBusy('import')} onPress={run}>
        {LABEL}
      </Button>
    )
  );
}
