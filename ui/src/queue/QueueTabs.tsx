import type { ReactNode } from 'react';
import { useSession } from '../api/queries';
import { PageTabs } from '../shell/PageTabs';
import { APPLICATIONS_PATH, EXCHANGES_PATH, QUEUE_PATH } from '../shell/routes';

const TABS = {
  requests: { label: 'Requests', path: QUEUE_PATH, right: 'seesRequests' },
  applications: { label: 'Applications', path: APPLICATIONS_PATH, right: 'seesApplications' },
  exchanges: { label: 'Exchanges', path: EXCHANGES_PATH, right: 'seesExchanges' },
} as const;

/** For those who work on more than one. */
export function QueueTabs({ current }: { current: keyof typeof TABS }): ReactNode {
  const session = useSession();
  const tabs = Object.values(TABS).filter(({ right }) => session[right]);
  return <PageTabs label="Queues" tabs={tabs} current={TABS[current].path} />;
}
