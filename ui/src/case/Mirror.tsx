import { RefreshCw, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, body, type Schema } from '../api/client';
import { perform, useJobs } from '../api/perform';
import { useSession } from '../api/queries';
import { useCommands } from '../commands/registry';
import { Button } from '../kit/Button';
import { counted } from '../kit/words';

type Mirror = NonNullable<Schema<'RequestPage'>['mirror']>;

function ageOf(readAt: Mirror['readAt'], now: Schema<'Moment'>): string {
  if (!readAt) return 'not read yet';
  const minutes = Math.floor((now.ms - readAt.ms) / 60_000);
  if (minutes < 1) return 'read just now';
  return minutes < 60 ? `read ${counted(minutes, 'minute')} ago` : `read ${readAt.text}`;
}

/** How old Laneway's copy of RMA's record is. Pressing it reads the record again. */
export function MirrorAge({ id, mirror }: { id: string; mirror: Mirror }): ReactNode {
  const { now } = useSession();
  const jobs = useJobs();
  const run = (): void =>
    jobs.start('refresh', () =>
      perform(body(api.POST('/api/requests/{id}/refresh', { params: { path: { id } } }))),
    );
  useCommands('Request', [{ label: 'Read RMA’s record again', icon: RefreshCw, shortcut: 'r', run }]);
  return (
    <Button variant="quiet" icon={RefreshCw} isPending={jobs.isBusy('refresh')} onPress={run}>
      <span className="visually-hidden">Refresh: </span>
      RMA’s record, {ageOf(mirror.readAt, now)}
    </Button>
  );
}

export function MirrorProblem({ request: { mirror } }: { request: Schema<'RequestPage'> }): ReactNode {
  return (
    mirror?.problem && (
      <p className="notice" data-tone="amber" role="alert">
        <TriangleAlert aria-hidden />
        <span>
          <strong>This may be out of date.</strong> {mirror.problem}
        </span>
      </p>
    )
  );
}

/** Says of something that RMA also has that Laneway's is its own. */
export function StaysHere({ request, what }: { request: Schema<'RequestPage'>; what: string }): ReactNode {
  return request.mirror && <p className="field-hint">{what} stay in Laneway. RMA does not see them.</p>;
}
