import type { ReactNode } from 'react';
import type { Schema } from '../api/client';
import { Section } from '../applications/Answers';
import { useIntegrations } from '../integrations/queries';
import { Copyable } from '../kit/copy';
import { FactList } from '../kit/FactList';
import { inWords } from '../kit/words';
import { applicationPath, integrationPath } from '../shell/routes';
import { useListener } from './Listener';

/** What an exchange is, what it was started with, and how to notify it. */
export function Details({ page: { exchange, standing } }: { page: Schema<'ExchangePage'> }): ReactNode {
  const { integration, applicationId, correlationId } = exchange;
  const listener = useListener().data;
  const parameters = useIntegrations().data?.find(({ code }) => code === integration)?.parameters;
  const lines = Object.entries(exchange.properties).map(([name, value]) => ({
    label: parameters?.find((each) => each.name === name)?.label ?? inWords(name),
    value,
  }));
  return (
    <aside className="case-details" aria-label="Details" tabIndex={0}>
      {exchange.erased && (
        <p className="notice" data-tone="grey">
          Its payloads and files have been erased, as its integration asks.
        </p>
      )}
      <section className="stack">
        <h2>Exchange</h2>
        <FactList
          facts={{
            Integration: <a href={`#${integrationPath(integration)}`}>{exchange.description}</a>,
            Version: exchange.integrationVersion,
            Started: standing.created.text,
            By: exchange.startedBy,
            'Carries out': applicationId && (
              <a href={`#${applicationPath(applicationId)}`}>{standing.applicationNumber}</a>
            ),
          }}
        />
      </section>
      {correlationId && (
        <section className="stack">
          <h2>For the sender</h2>
          <dl className="answers">
            <dt className="eyebrow">Correlation id</dt>
            <dd>
              <Copyable what="correlation id" text={correlationId} shortcut="c" />
            </dd>
            <dt className="eyebrow">Address</dt>
            <dd>
              {listener && (
                <Copyable
                  what="address"
                  text={standing.hasExtractor ? listener.customNotificationsUrl : listener.notificationsUrl}
                />
              )}
            </dd>
          </dl>
        </section>
      )}
      <Section title="Parameters" lines={lines} />
    </aside>
  );
}
