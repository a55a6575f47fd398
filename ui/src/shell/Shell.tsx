import { CloudOff, Compass, Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { Redirect, Route, Router, Switch } from 'wouter';
import { useHashLocation } from 'wouter/use-hash-location';
import { liveState } from '../api/live';
import { useSession } from '../api/queries';
import { ApplicationPage } from '../applications/ApplicationPage';
import { ApplicationQueue } from '../applications/ApplicationQueue';
import { AttentionPage } from '../attention/AttentionPage';
import { CasePage } from '../case/CasePage';
import { DemoBar } from '../demo/DemoBar';
import { PayPage } from '../demo/PayPage';
import { ExchangePage } from '../exchanges/ExchangePage';
import { ExchangeQueue } from '../exchanges/ExchangeQueue';
import { PaymentsPage } from '../fees/PaymentsPage';
import { IntegrationPage } from '../integrations/IntegrationPage';
import { IntegrationsPage } from '../integrations/IntegrationsPage';
import { SendersPage } from '../integrations/SendersPage';
import { DialogOutlet } from '../kit/Dialog';
import { ErrorBoundary } from '../kit/ErrorBoundary';
import { Empty } from '../kit/states';
import { useStore } from '../kit/store';
import { ToastOutlet } from '../kit/toast';
import { TemplatesPage } from '../letters/TemplatesPage';
import { NotificationsPage } from '../notifications/NotificationsPage';
import { EventQueue } from '../queue/EventQueue';
import { RequestQueue } from '../queue/RequestQueue';
import { ServicesPage } from '../services/ServicesPage';
import { VersionPage } from '../services/VersionPage';
import { SettingsScreen } from '../settings/SettingsScreen';
import { Rail } from './Rail';
import {
  APPLICATION_PATTERN,
  APPLICATIONS_PATH,
  ATTENTION_PATH,
  EVENTS_PATH,
  EXCHANGE_PATTERN,
  EXCHANGES_PATH,
  GATEWAY_PATH,
  INTEGRATION_PATTERN,
  INTEGRATIONS_PATH,
  NOTIFICATIONS_PATH,
  PAY_PATTERN,
  PAYMENTS_PATH,
  QUEUE_PATH,
  REQUEST_PATTERN,
  SENDERS_PATH,
  SERVICE_PATTERN,
  SERVICES_PATH,
  SETTINGS_PATH,
  TEMPLATES_PATH,
} from './routes';

export function Shell(): ReactNode {
  const { demo } = useSession();
  return (
    <Router hook={useHashLocation}>
      <Switch>
        {demo && <Route path={PAY_PATTERN}>{({ id }) => <PayPage key={id} id={id} />}</Route>}
        <Route>
          <Console />
        </Route>
      </Switch>
      <DialogOutlet />
      <ToastOutlet />
    </Router>
  );
}

function Console(): ReactNode {
  const { demo, me, seesRequests, seesExchanges } = useSession();
  const [path] = useHashLocation();
  const isOffline = useStore(liveState) === 'reconnecting';
  const screen = path.split('/').slice(0, 3).join('/');
  return (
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
              <Route path={QUEUE_PATH} component={seesRequests ? RequestQueue : ApplicationQueue} />
              <Route path={APPLICATIONS_PATH} component={ApplicationQueue} />
              <Route path={APPLICATION_PATTERN}>{({ id }) => <ApplicationPage id={id} />}</Route>
              <Route path={SERVICES_PATH} component={ServicesPage} />
              <Route path={SERVICE_PATTERN}>{({ id }) => <VersionPage id={id} />}</Route>
              {!seesExchanges && (
                <Route path={new RegExp(`^(${EXCHANGES_PATH}|${GATEWAY_PATH})`)}>
                  <Empty
                    icon={Lock}
                    title="You do not have access"
                    text="Exchanges and the gateway are for supervisors."
                  >
                    <a href={`#${QUEUE_PATH}`}>Back to the queue</a>
                  </Empty>
                </Route>
              )}
              <Route path={EXCHANGES_PATH} component={ExchangeQueue} />
              <Route path={EXCHANGE_PATTERN}>{({ id }) => <ExchangePage id={id} />}</Route>
              <Route path={GATEWAY_PATH}>
                <Redirect to={INTEGRATIONS_PATH} replace />
              </Route>
              <Route path={INTEGRATIONS_PATH} component={IntegrationsPage} />
              <Route path={INTEGRATION_PATTERN}>
                {({ code }) => <IntegrationPage key={code} code={code} />}
              </Route>
              <Route path={SENDERS_PATH} component={SendersPage} />
              <Route path={PAYMENTS_PATH} component={PaymentsPage} />
              <Route path={EVENTS_PATH} component={EventQueue} />
              <Route path={NOTIFICATIONS_PATH} component={NotificationsPage} />
              <Route path={ATTENTION_PATH} component={AttentionPage} />
              <Route path={TEMPLATES_PATH} component={TemplatesPage} />
              <Route path={SETTINGS_PATH}>
                <SettingsScreen />
              </Route>
              <Route<{ id: string; fileId?: string; tab?: string }> path={REQUEST_PATTERN}>
                {({ id, fileId, tab }) => <CasePage id={id} fileId={fileId} tab={tab} />}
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
  );
}
