import { type ReactNode, useState } from 'react';
import type { Schema } from '../api/client';
import { Choices } from '../kit/Choices';
import { Loaded } from '../kit/states';
import { counted } from '../kit/words';
import { PageHeader } from '../shell/PageHeader';
import { useAttentionCounts } from './counts';
import { FailedSteps } from './FailedSteps';
import { RefusedMessages } from './RefusedMessages';
import './attention.css';

type Counts = Schema<'AttentionCounts'>;

/** What has gone wrong, each beside the action that mends it. */
export function AttentionPage(): ReactNode {
  const query = useAttentionCounts();
  return (
    <>
      <PageHeader title="Attention" count={query.data && summaryOf(query.data)} />
      <Loaded query={query} what="what needs attention">
        {(counts) => <Lists counts={counts} />}
      </Loaded>
    </>
  );
}

function summaryOf({ incidents, retrying, messages }: Counts): string {
  const parts = [
    incidents && counted(incidents, 'incident'),
    retrying && `${counted(retrying, 'step')} retrying`,
    messages && counted(messages, 'refused message'),
  ];
  return parts.filter(Boolean).join(', ') || 'All is well';
}

function Lists({ counts: { incidents, retrying, messages } }: { counts: Counts }): ReactNode {
  const steps = incidents + retrying;
  const [shown, setShown] = useState(steps === 0 && messages > 0 ? 'messages' : 'steps');
  const choices = (
    <Choices
      label="Kind of trouble"
      choices={[
        { id: 'steps', label: 'Failed steps', count: steps },
        { id: 'messages', label: 'Refused messages', count: messages },
      ]}
      value={shown}
      onChange={setShown}
    />
  );
  return (
    <div className="attention">
      <div className="page-tools row">{choices}</div>
      {shown === 'steps' ? <FailedSteps incidents={incidents} /> : <RefusedMessages />}
    </div>
  );
}
