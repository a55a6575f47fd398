import { type ReactNode, useState } from 'react';
import type { Schema } from '../api/client';
import { useCommands } from '../commands/registry';
import { Badge } from '../kit/Badge';
import { useFallbackFocus } from '../kit/useFallbackFocus';
import { partsOf } from '../kit/words';
import { applicationPath } from '../shell/routes';
import { Stages } from './Stages';
import { ApplicationState, COLORS, HeldBy } from './status';
import { StepButtons } from './StepButtons';
import { commandsOf, useSteps } from './useSteps';
import '../case/file.css';

/** Where an application stands, and what this person may do to it or to the service that it waits for. */
export function Standing({
  page: { application, summary, children },
}: {
  page: Schema<'ApplicationPage'>;
}): ReactNode {
  const stepsOf = useSteps();
  const [panel, setPanel] = useState<HTMLElement | null>(null);
  const current = application.stages.find(({ status }) => status === 'PROCESSING');
  const child = children.find(({ id }) => id === current?.applicationId);

  const childSteps = child && !summary.stalled ? stepsOf(child) : [];
  // A request for action that goes to the journey is offered by both.
  const steps = stepsOf(summary).filter(
    ({ action: { id, path } }) => !childSteps.some(({ action }) => action.id === id && action.path === path),
  );
  useCommands('Application', commandsOf([...steps, ...childSteps]));
  useFallbackFocus(panel);

  return (
    <section ref={setPanel} className="card" tabIndex={-1} aria-label={`Application ${summary.number}`}>
      <div className="standing-row row">
        <span className="file-state" role="status" aria-label="State">
          <Badge {...COLORS[summary.stateColor]} label={summary.stateName} />
        </span>
        {summary.waitsFor === 'officer' ? (
          <HeldBy row={summary} />
        ) : (
          <span className="faint file-since truncate" title={summary.since.text}>
            since {partsOf(summary.since).day}
          </span>
        )}
        <StepButtons steps={steps} label="Actions" />
      </div>
      {summary.isJourney && <Stages application={application} />}
      {child && (
        <div className="standing-row standing-child row" role="group" aria-label="Current service">
          <a href={`#${applicationPath(child.id)}`} title={child.serviceName}>
            {child.number}
          </a>
          {child.waitsFor === 'officer' ? <HeldBy row={child} /> : <ApplicationState row={child} />}
          <StepButtons steps={childSteps} label={`Actions on ${child.serviceName}`} />
        </div>
      )}
    </section>
  );
}
