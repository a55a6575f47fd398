import { Cable, FlaskConical, List, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { useCommands } from '../commands/registry';
import { showExchangesOf } from '../exchanges/filters';
import { StartDialog } from '../exchanges/StartDialog';
import { CommandButtons, type Offer } from '../kit/CommandButtons';
import { openDialog } from '../kit/Dialog';
import { RowList } from '../kit/RowList';
import { Empty, Loaded } from '../kit/states';
import { counted } from '../kit/words';
import { useAdministers } from '../shell/rights';
import { integrationPath, INTEGRATIONS_PATH, navigate } from '../shell/routes';
import { IMPORT } from './changes';
import { openTrial } from './ExtractorTrial';
import { GatewayHeader, InUse } from './frame';
import { type Integration, useIntegrations } from './queries';
import '../services/services.css';

/** Starts from the first extractor of these integrations. */
export function trialOf(integrations: Integration[]): Offer {
  const step = integrations.flatMap(({ steps }) => steps).find(({ extractor }) => extractor);
  return { label: 'Try an extractor', icon: FlaskConical, shortcut: 't', run: () => openTrial({ step }) };
}

export function usesOf({ code, enabled }: Integration): Offer[] {
  const start: Offer = {
    label: 'Start an exchange',
    icon: Play,
    shortcut: 'p',
    run: () => openDialog(<StartDialog first={code} />),
  };
  return [
    ...(enabled ? [start] : []),
    {
      label: 'Show its exchanges',
      verb: 'Exchanges',
      icon: List,
      shortcut: 'f',
      run: () => showExchangesOf(code),
    },
  ];
}

export function IntegrationsPage(): ReactNode {
  const query = useIntegrations();
  const offers = [...(useAdministers() ? [IMPORT] : []), trialOf(query.data ?? [])];
  useCommands('Integrations', offers);
  return (
    <>
      <GatewayHeader
        path={INTEGRATIONS_PATH}
        count={query.data && counted(query.data.length, 'integration')}
        offers={offers}
      />
      <div className="service-list">
        <Loaded query={query} what="the integrations">
          {(integrations) =>
            integrations.length === 0 ? (
              <Empty
                icon={Cable}
                title="No integrations yet"
                text="An integration is a file that lists steps with other systems. Import one, and each run of it is an exchange."
              />
            ) : (
              <RowList
                label="Integrations"
                rows={integrations.map((each) => ({ ...each, id: each.code }))}
                more={undefined}
                commandsOf={(row) => [
                  {
                    label: 'Open the integration',
                    shortcut: 'Enter',
                    run: () => navigate(integrationPath(row.code)),
                  },
                  ...usesOf(row),
                ]}
              >
                {(row) => <IntegrationRow integration={row} />}
              </RowList>
            )
          }
        </Loaded>
      </div>
    </>
  );
}

function IntegrationRow({ integration }: { integration: Integration }): ReactNode {
  const { code, description, version, enabled, steps, destinations, schedule, journeyServices } = integration;
  const facts = [
    counted(steps.length, 'step'),
    destinations.map(({ name }) => name).join(', '),
    schedule && 'On a schedule',
    journeyServices.length > 0 && 'Used by journeys',
  ];
  return (
    <>
      <span className="service-icon" data-tone="teal">
        <Cable aria-hidden />
      </span>
      <div className="file-figure service-name">
        <a className="truncate" href={`#${integrationPath(code)}`}>
          {description}
        </a>
        <span className="eyebrow truncate">
          {code} · Version {version}
        </span>
      </div>
      <span className="gateway-standing">
        <InUse isOn={enabled} on="Enabled" off="Disabled" />
      </span>
      <p className="row-text soft">{facts.filter(Boolean).join(' · ')}</p>
      <CommandButtons small offers={usesOf(integration)} />
    </>
  );
}
