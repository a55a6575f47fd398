import { useQuery } from '@tanstack/react-query';
import { Info } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { api, body } from '../api/client';
import { useSession } from '../api/queries';
import { Loaded } from '../kit/states';
import { Section } from './Section';
import './settings.css';

/** `children` follow the office's own section. */
export function SettingsScreen({ children }: { children?: ReactNode }): ReactNode {
  const { demo, connected } = useSession();
  const query = useQuery({
    queryKey: ['settings'],
    queryFn: ({ signal }) => body(api.GET('/api/settings', { signal })),
  });
  return (
    <>
      <header className="page-header">
        <h1>Settings</h1>
        {!demo && (
          <span className="badge settings-mode" data-tone={connected ? 'teal' : 'grey'}>
            {connected ? 'Connected: RMA holds the record' : 'Standalone: Laneway holds the record'}
          </span>
        )}
      </header>
      <Loaded query={query} what="the settings">
        {({ sections, redirectUri }) => (
          <div className="settings">
            {sections.map((section, index) => (
              <Fragment key={section.title}>
                <Section section={section}>
                  {section.service === 'keycloak' && (
                    <p className="field-hint">
                      The sign-in client must allow the redirect <code>{redirectUri}</code>
                    </p>
                  )}
                </Section>
                {index === 0 && children}
              </Fragment>
            ))}
            {demo && (
              <p className="notice" data-tone="grey">
                <Info aria-hidden />
                The demo makes no network call, so it has no settings for mail, Keycloak, RMA or Form.io.
              </p>
            )}
          </div>
        )}
      </Loaded>
    </>
  );
}
