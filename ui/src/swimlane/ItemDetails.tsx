import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Heading } from 'react-aria-components';
import type { Schema } from '../api/client';
import { Payload } from '../case/Payload';
import { Badge } from '../kit/Badge';
import { Code } from '../kit/Code';
import { FactList } from '../kit/FactList';
import type { Bundle } from './bundles';
import { failing, TRAFFIC } from './traffic';
import './details.css';

type Lanes = Schema<'Lane'>[];

export function BarDetails({ bar }: { bar: Schema<'Bar'> }): ReactNode {
  return (
    <>
      <Heading slot="title">{bar.state}</Heading>
      <FactList
        facts={{
          File: bar.fileNumber,
          'Held by': bar.holder,
          From: bar.start.text,
          Until: bar.end?.text ?? 'Now',
          Time: bar.duration,
        }}
      />
    </>
  );
}

export function BundleDetails({
  bundle: { first, arrows },
  lanes,
}: {
  bundle: Bundle;
  lanes: Lanes;
}): ReactNode {
  // Settled on opening, so that a call does not fold up under its reader when it goes through.
  const [troubled] = useState(() => failing(arrows).map(({ id }) => id));
  if (arrows.length === 1)
    return (
      <>
        <div className="lane-entry-title">
          <Heading slot="title">{first.label}</Heading>
          <Status arrow={first} />
        </div>
        <ArrowDetails arrow={first} lanes={lanes} isAlone />
      </>
    );
  return (
    <>
      <Heading slot="title">
        {arrows.length}{' '}
        {arrows.some(({ traffic }) => traffic?.attempts.length) ? 'messages and calls' : 'messages'} ·{' '}
        {first.at.text}
      </Heading>
      <ol className="lane-entries">
        {arrows.map((arrow) => (
          <li key={arrow.id}>
            <details open={troubled.includes(arrow.id)}>
              <summary className="lane-entry-title">
                <ChevronRight aria-hidden className="faint" />
                <span>{arrow.label}</span>
                <Status arrow={arrow} />
              </summary>
              <div className="stack">
                <ArrowDetails arrow={arrow} lanes={lanes} />
              </div>
            </details>
          </li>
        ))}
      </ol>
    </>
  );
}

function Status({ arrow: { traffic } }: { arrow: Schema<'Arrow'> }): ReactNode {
  return traffic && <Badge {...TRAFFIC[traffic.status]} />;
}

function ArrowDetails({
  arrow,
  lanes,
  isAlone,
}: {
  arrow: Schema<'Arrow'>;
  lanes: Lanes;
  isAlone?: boolean;
}): ReactNode {
  const laneName = (laneId: string): string | undefined => lanes.find(({ id }) => id === laneId)?.label;
  const attempts = arrow.traffic?.attempts ?? [];
  return (
    <>
      <FactList
        facts={{
          When: arrow.at.text,
          By: arrow.actor,
          From: laneName(arrow.from),
          To: arrow.to !== arrow.from && laneName(arrow.to),
          Status: arrow.traffic?.statusText,
        }}
      />
      {attempts.length > 0 && (
        <ol className="lane-attempts" aria-label="Attempts">
          {attempts.map((attempt, index) => (
            <li key={index} data-tone={attempt.failure ? 'red' : 'green'}>
              <p>
                <strong>Attempt {index + 1}</strong> <span className="faint">{attempt.at.text}</span>
              </p>
              {attempt.failure && <p className="toned prose">{attempt.failure}</p>}
              {attempt.exchanges.map((exchange, position) => (
                <Exchange key={position} {...exchange} />
              ))}
            </li>
          ))}
        </ol>
      )}
      <Payload {...arrow} isOpen={isAlone && attempts.length === 0} />
    </>
  );
}

function Exchange({ system, request, status, millis, sent, received }: Schema<'TrafficExchange'>): ReactNode {
  return (
    <details>
      <summary>
        {[system, status && `answered ${status}`, `${millis} ms`].filter(Boolean).join(' · ')}
      </summary>
      <Code value={request} />
      {Object.entries({ Sent: sent, Received: received }).map(
        ([label, value]) =>
          value != null && (
            <div key={label} className="lane-payload">
              <span className="eyebrow">{label}</span>
              <Code value={value} />
            </div>
          ),
      )}
    </details>
  );
}
