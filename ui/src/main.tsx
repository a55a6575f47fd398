import '@fontsource-variable/inter/wght.css';
import './styles/tokens.css';
import './styles/base.css';
import './kit/surfaces.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { I18nProvider } from 'react-aria-components';
import { createRoot } from 'react-dom/client';
import { connectTo, ticket } from './api/client';
import { stayLive } from './api/live';
import { queryClient } from './api/queries';
import { listenForShortcuts } from './commands/keyboard';
import { resumeRole } from './demo/role';
import { Button } from './kit/Button';
import { Failure } from './kit/states';
import { platform } from './platform';
import { App } from './shell/App';
import { loadPreferences } from './shell/preferences';
import { followTheme } from './shell/theme';
import { resumeSession } from './signin/session';

const root = createRoot(document.getElementById('root') ?? document.body);

async function start(): Promise<void> {
  await loadPreferences();
  followTheme();
  const connection = await platform.connect();
  connectTo(connection);
  await resumeSession();
  const hasToken = connection.token !== null || ticket.get() !== null;
  if (hasToken) {
    await resumeRole();
    void stayLive();
  }
  listenForShortcuts();
  root.render(
    <StrictMode>
      {/* Dates are typed as year, month, day whatever the computer's language. */}
      <I18nProvider locale="en-CA">
        <QueryClientProvider client={queryClient}>
          <App hasToken={hasToken} />
        </QueryClientProvider>
      </I18nProvider>
    </StrictMode>,
  );
}

start().catch((cause: unknown) => {
  root.render(
    <main className="gate">
      <Failure error={cause instanceof Error ? cause : new Error(String(cause))}>
        <Button onPress={() => location.reload()}>Reload</Button>
      </Failure>
    </main>,
  );
});
