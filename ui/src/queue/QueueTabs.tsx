import type { ReactNode } from 'react';
import { useSession } from '../api/queries';
import { APPLICATIONS_PATH, QUEUE_PATH } from '../shell/routes';
import './queue.css';

const TABS = [
  { id: 'requests', label: 'Requests', path: QUEUE_PATH },
  { id: 'applications', label: 'Applications', path: APPLICATIONS_PATH },
] as const;

/** For those who work on both. */
export function QueueTabs({ current }: { current: (typeof TABS)[number]['id'] }): ReactNode {
  const { seesRequests, seesApplications } = useSession();
  if (!seesRequests || !seesApplications) return null;
  return (
    <nav className="queue-tabs" aria-label="Queues">
      {TABS.map(({ id, label, path }) => (
        <a key={id} href={`#${path}`} aria-current={id === current ? 'page' : undefined}>
          {label}
        </a>
      ))}
    </nav>
  );
}
