/** Journeys that will not move by themselves, and the broker that their triggers travel through. */
import { CircleCheck, RadioTower } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schema } from '../api/client';
import { StepButtons } from '../applications/StepButtons';
import { commandsOf, useSteps } from '../applications/useSteps';
import { RowList } from '../kit/RowList';
import { Empty } from '../kit/states';
import { counted } from '../kit/words';
import { openSubject, SubjectLink } from './parts';

type Row = Schema<'ApplicationRow'>;

const subjectOf = ({ id, number }: Row): Schema<'Subject'> => ({ applicationId: id, title: number });

export function StalledJourneys({ rows }: { rows: Row[] }): ReactNode {
  const stepsOf = useSteps();
  if (rows.length === 0)
    return (
      <Empty
        icon={CircleCheck}
        tone="green"
        title="No journey is stalled"
        text="A journey waits here when one of its services has ended in a state that no trigger covers."
      />
    );
  return (
    <RowList
      label="Stalled journeys"
      rows={rows}
      more={undefined}
      commandsOf={(row) => [...openSubject(subjectOf(row)), ...commandsOf(stepsOf(row))]}
    >
      {(row) => (
        <>
          <SubjectLink subject={subjectOf(row)} />
          <div className="row-text">
            <strong>{row.serviceName}</strong>
            <p className="prose">{row.stalled}</p>
            <p className="eyebrow">
              {[row.applicant, `${row.stateName} since ${row.since.text}`].filter(Boolean).join(' · ')}
            </p>
          </div>
          <StepButtons small steps={stepsOf(row)} label={`Repairs of ${row.number}`} />
        </>
      )}
    </RowList>
  );
}

export function Broker({
  broker: { problem, waiting, waitingSince },
}: {
  broker: Schema<'BrokerStatus'>;
}): ReactNode {
  const since = waitingSince ? `, since ${waitingSince.text}` : '';
  return (
    <p
      className="notice attention-notice"
      data-tone={problem ? 'amber' : 'green'}
      role="status"
      aria-label="Broker"
    >
      <RadioTower aria-hidden />
      <span>
        <strong>
          {problem ? 'The Pulsar broker cannot be reached.' : 'The Pulsar broker is connected.'}
        </strong>{' '}
        {waiting > 0
          ? `${counted(waiting, 'trigger')} waiting to be sent${since}.`
          : 'No trigger waits to be sent.'}
        {problem && ` Work goes on, and journeys catch up once it is back. ${problem}`}
      </span>
    </p>
  );
}
