import { useQuery } from '@tanstack/react-query';
import { Braces, Download, FlaskConical, KeyRound, ListChecks, Power, Workflow } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, body, type Schema } from '../api/client';
import { useJobs } from '../api/perform';
import { Section } from '../applications/Answers';
import { useViewChoice, type View, ViewTabs } from '../case/ViewTabs';
import { useCommands } from '../commands/registry';
import { ModelDiagram } from '../diagram/lazy';
import { Button } from '../kit/Button';
import { Code } from '../kit/Code';
import { CommandButtons, type Offer } from '../kit/CommandButtons';
import { openDialog } from '../kit/Dialog';
import { FactList } from '../kit/FactList';
import { Loaded } from '../kit/states';
import { Table } from '../kit/Table';
import { inWords } from '../kit/words';
import { exportSource } from '../services/files';
import { InnerHeader } from '../shell/InnerHeader';
import { useAdministers } from '../shell/rights';
import { INTEGRATIONS_PATH } from '../shell/routes';
import { confirmSwitch, IMPORT, SecretDialog } from './changes';
import { openTrial } from './ExtractorTrial';
import { InUse, ReadOnly } from './frame';
import { trialOf, usesOf } from './IntegrationsPage';
import type { Integration } from './queries';

export function IntegrationPage({ code }: { code: string }): ReactNode {
  const query = useQuery({
    queryKey: ['integration', code],
    queryFn: ({ signal }) => body(api.GET('/integrations/{code}', { params: { path: { code } }, signal })),
  });
  return (
    <Loaded
      query={query}
      what="the integration"
      wayOut={<a href={`#${INTEGRATIONS_PATH}`}>Back to the integrations</a>}
    >
      {(integration) => <Definition integration={integration} />}
    </Loaded>
  );
}

function Definition({ integration }: { integration: Integration }): ReactNode {
  const { code, description, enabled, source, steps } = integration;
  const choice = useViewChoice();
  const jobs = useJobs();
  const changes: Offer[] = [
    {
      label: enabled ? 'Disable' : 'Enable',
      icon: Power,
      shortcut: 'x',
      run: () => confirmSwitch(integration),
    },
    IMPORT,
  ];
  const offers: Offer[] = [
    ...usesOf(integration),
    ...(useAdministers() ? changes : []),
    { label: 'Export', icon: Download, run: () => jobs.start('export', () => exportSource(code, source)) },
  ];
  useCommands('Integration', [...offers, trialOf([integration])]);
  const views: View[] = [
    { label: 'Steps', icon: ListChecks, count: steps.length, content: <Steps steps={steps} /> },
    { label: 'Diagram', icon: Workflow, content: <Model {...integration} /> },
    {
      label: 'Source',
      icon: Braces,
      content: (
        <div className="records integration-source">
          <Code value={source} />
        </div>
      ),
    },
  ];
  return (
    <>
      <InnerHeader title={description} trail={[{ label: 'Integrations', path: INTEGRATIONS_PATH }]}>
        <span role="status" aria-label="Status">
          <InUse isOn={enabled} on="Enabled" off="Disabled" />
        </span>
        <CommandButtons offers={offers} />
      </InnerHeader>
      <ReadOnly />
      <div className="case">
        <div className="case-work stack service-work">
          <ViewTabs subject="Integration" views={views} {...choice} />
        </div>
        {!choice.isEnlarged && <Details integration={integration} />}
      </div>
    </>
  );
}

function Steps({ steps }: { steps: Schema<'IntegrationStep'>[] }): ReactNode {
  return (
    <div className="records service-view" tabIndex={0}>
      <Table
        label="Steps"
        headings={['Step', 'Kind', 'With', 'How it runs']}
        rows={steps.map((step) => [
          <div className="file-figure">
            <strong>{step.name}</strong>
            <span className="code-word">{step.code}</span>
          </div>,
          inWords(step.subtype),
          step.system,
          <div className="step-notes">
            {step.condition && (
              <p>
                Only if <span className="code-word">{step.condition}</span>
              </p>
            )}
            <p>{step.waits ? 'Waits for a notification' : 'Goes straight on'}</p>
            {step.extractor && (
              <Button small icon={FlaskConical} onPress={() => openTrial({ step })}>
                Try its extractor
              </Button>
            )}
          </div>,
        ])}
      />
    </div>
  );
}

function Model({ code, version, description }: Integration): ReactNode {
  const query = useQuery({
    queryKey: ['integration', code, 'model', version],
    queryFn: ({ signal }) =>
      body(api.GET('/integrations/{code}/model', { params: { path: { code } }, signal })),
  });
  return (
    <Loaded query={query} what="the diagram">
      {({ xml }) => <ModelDiagram name={description} xml={xml} />}
    </Loaded>
  );
}

function Details({ integration }: { integration: Integration }): ReactNode {
  const { code, destinations, parameters, schedule } = integration;
  const administers = useAdministers();
  const askSecret = (destination: Schema<'Destination'>): void =>
    openDialog(<SecretDialog code={code} destination={destination} />);
  const guarded = destinations.filter(({ secret }) => administers && secret);
  useCommands(
    'Integration',
    guarded.map((each) => ({
      label: `Set the secret for ${each.name}`,
      icon: KeyRound,
      run: () => askSecret(each),
    })),
  );
  return (
    <aside className="case-details" aria-label="Details" tabIndex={0}>
      <section className="stack">
        <h2>Integration</h2>
        <FactList
          facts={{
            Code: code,
            Version: integration.version,
            Imported: integration.imported.text,
            By: integration.author,
            Schedule: schedule && <span className="code-word">{schedule}</span>,
            'Carries out': integration.journeyServices.map(inWords).join(', '),
          }}
        />
      </section>
      {destinations.length > 0 && (
        <section className="stack">
          <h2>Destinations</h2>
          {destinations.map((destination) => (
            <div key={destination.code} className="step-notes">
              <p>{destination.name}</p>
              <p className="code-word">{destination.url}</p>
              <p className="eyebrow prose">
                {destination.secret ? `Signs in with the secret ${destination.secret}` : 'Needs no secret'}
              </p>
              {guarded.includes(destination) && (
                <Button
                  small
                  icon={KeyRound}
                  aria-label={`Set the secret for ${destination.name}`}
                  onPress={() => askSecret(destination)}
                >
                  Set the secret
                </Button>
              )}
            </div>
          ))}
        </section>
      )}
      <Section
        title="Parameters"
        lines={parameters.map(({ name, label, mandatory, choices = [] }) => ({
          label: label ?? inWords(name),
          value: [name, mandatory && 'Required', choices.join(', ')].filter(Boolean).join(' · '),
        }))}
      />
    </aside>
  );
}
