import { type ReactNode, useState } from 'react';
import type { Schema } from '../api/client';
import { Choices } from '../kit/Choices';
import { Loaded } from '../kit/states';
import { counted } from '../kit/words';
import { PageHeader } from '../shell/PageHeader';
import { useAttentionCounts, useExchangeAttention, useJourneyAttention } from './counts';
import { TroubledExchanges, UnmatchedNotifications } from './Exchanges';
import { FailedSteps } from './FailedSteps';
import { Broker, StalledJourneys } from './Journeys';
import { ParkedTriggers } from './ParkedTriggers';
import { RefusedMessages } from './RefusedMessages';
import './attention.css';

type Trouble = Schema<'AttentionCounts'> &
  Schema<'JourneyAttention'> & { gateway: Schema<'ExchangeAttention'> };

/** What has gone wrong, each beside the action that mends it. */
export function AttentionPage(): ReactNode {
  const [counts, journeys, gateway] = [useAttentionCounts(), useJourneyAttention(), useExchangeAttention()];
  const data = counts.data &&
    journeys.data &&
    gateway.data && { ...counts.data, ...journeys.data, gateway: gateway.data };
  return (
    <>
      <PageHeader title="Attention" count={data && summaryOf(data)} />
      <Loaded
        query={{ data, error: counts.error ?? journeys.error ?? gateway.error }}
        what="what needs attention"
      >
        {(trouble) => <Lists trouble={trouble} />}
      </Loaded>
    </>
  );
}

function summaryOf({
  incidents,
  retrying,
  messages,
  stalledCount,
  triggerCount,
  broker,
  gateway,
}: Trouble): string {
  const parts = [
    incidents && counted(incidents, 'incident'),
    retrying && `${counted(retrying, 'step')} retrying`,
    messages && counted(messages, 'refused message'),
    stalledCount && counted(stalledCount, 'stalled journey'),
    triggerCount && counted(triggerCount, 'parked trigger'),
    gateway.exchangeCount && counted(gateway.exchangeCount, 'exchange'),
    gateway.unmatchedCount && counted(gateway.unmatchedCount, 'unmatched notification'),
    broker?.problem && 'Pulsar is away',
  ];
  return parts.filter(Boolean).join(', ') || 'All is well';
}

function Lists({ trouble }: { trouble: Trouble }): ReactNode {
  const { incidents, retrying, messages, stalled, stalledCount, triggers, triggerCount, broker, gateway } =
    trouble;
  const lists = [
    {
      id: 'steps',
      label: 'Failed steps',
      count: incidents + retrying,
      content: <FailedSteps incidents={incidents} />,
    },
    { id: 'messages', label: 'Refused messages', count: messages, content: <RefusedMessages /> },
    {
      id: 'stalled',
      label: 'Stalled journeys',
      count: stalledCount,
      held: stalled.length,
      content: <StalledJourneys rows={stalled} />,
    },
    {
      id: 'triggers',
      label: 'Parked triggers',
      count: triggerCount,
      held: triggers.length,
      content: <ParkedTriggers rows={triggers} />,
    },
    {
      id: 'exchanges',
      label: 'Exchanges',
      count: gateway.exchangeCount,
      held: gateway.exchanges.length,
      content: <TroubledExchanges rows={gateway.exchanges} />,
    },
    {
      id: 'unmatched',
      label: 'Unmatched notifications',
      count: gateway.unmatchedCount,
      held: gateway.unmatched.length,
      content: <UnmatchedNotifications rows={gateway.unmatched} />,
    },
  ];
  const [shown, setShown] = useState(lists.find(({ count }) => count > 0)?.id ?? 'steps');
  const { content, count = 0, held = count } = lists.find(({ id }) => id === shown) ?? {};
  return (
    <div className="attention">
      <div className="page-tools row">
        <Choices label="Kind of trouble" choices={lists} value={shown} onChange={setShown} />
        {held < count && (
          <span className="faint">{held} are listed. The others follow as these are dealt with.</span>
        )}
      </div>
      {broker && <Broker broker={broker} />}
      {content}
    </div>
  );
}
