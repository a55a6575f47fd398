import { CloudOff, Compass } from 'lucide-react';
import type { ReactNode } from 'react';
import { Route, Router, Switch } from 'wouter';
import { useHashLocation } from 'wouter/use-hash-location';
import { liveState } from '../api/live';
import { useSession } from '../api/queries';
import { CasePage } from '../case/CasePage';
import { DemoBar } from '../demo/DemoBar';
import { DialogOutlet } from '../kit/Dialog';
import { ErrorBoundary } from '../kit/ErrorBoundary';
import { Empty } from '../kit/states';
import { useStore } from '../kit/store';
import { ToastOutlet } from '../kit/toast';
import { EventQueue } from '../queue/EventQueue';
import { RequestQueue } from '../queue/RequestQueue';
import { Rail } from './Rail';
import { EVENTS_PATH, QUEUE_PATH, REQUEST_PATTERN } from './routes';

export function Shell(): ReactNode {
  const { demo, me } = useSession();
  const [path] = useHashLocation();
  const isOffline = useStore(liveState) === 'reconnecting';
  const screen = path.split('/').slice(0, 3).join('/');
  return (
    <Router hook={useHashLocation}>
      <div className="shell">
        <Rail />
        <div className="workspace">
          {demo && <DemoBar />}
          <main>
            {isOffline && (
              <p className="notice offline" data-tone="amber" role="alert">
                <CloudOff aria-hidden />
                The connection to Laneway was lost, so what you see may be out of date. Reconnecting…
              </p>
            )}
            {/* Nothing that one person had on screen carries over to the next. */}
            <ErrorBoundary key={`${me.id} ${screen}`}>
              <Switch>
                <Route path={QUEUE_PATH}>
                  <RequestQueue />
                </Route>
                <Route path={EVENTS_PATH}>
                  <EventQueue />
                </Route>
                <Route path={REQUEST_PATTERN}>
                  {({ id, fileId }) => <CasePage id={id} fileId={fileId} />}
                </Route>
                <Route>
                  <Empty icon={Compass} title="There is no such page" text="The address may be mistyped.">
                    <a href={`#${QUEUE_PATH}`}>Back to the queue</a>
                  </Empty>
                </Route>
              </Switch>
            </ErrorBoundary>
          </main>
        </div>
      </div>
      <DialogOutlet />
      <ToastOutlet />
    </Router>
  );
}
