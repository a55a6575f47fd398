import { CircleCheck, RotateCw, SkipForward } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, body, type Schema } from '../api/client';
import { useJobs } from '../api/perform';
import { refresh } from '../api/queries';
import { type Command, useCommands } from '../commands/registry';
import { Badge } from '../kit/Badge';
import { Button } from '../kit/Button';
import { openDialog } from '../kit/Dialog';
import { Checkbox } from '../kit/fields';
import { RowList } from '../kit/RowList';
import { Empty, Loaded } from '../kit/states';
import { announce, announceFailure } from '../kit/toast';
import { useLongList } from '../kit/useLongList';
import { counted } from '../kit/words';
import { TRAFFIC } from '../swimlane/traffic';
import { Outcomes, type Report } from './Outcomes';
import { openSubject, ReasonDialog, SubjectLink } from './parts';

type Step = Schema<'Incident'>;

/** Without `ids`, every incident is retried. */
function retry(ids?: string[]): Promise<Schema<'Retried'>[]> {
  return body(api.POST('/api/attention/incidents/retry', { body: { ids } })).finally(refresh);
}

async function retryOne({ id, step }: Step): Promise<void> {
  const [outcome] = await retry([id]);
  if (outcome?.failure) announceFailure(`“${step}” did not go through. ${outcome.failure}`);
  else announce(`“${step}” went through.`);
}

function confirmSkip({ id, step, subject }: Step): void {
  openDialog(
    <ReasonDialog
      verb="Skip this step"
      subtitle={[subject?.title, step].filter(Boolean).join(' · ')}
      consequence="The workflow goes on as if the call had been made, and never makes it. Skip it only if it was done some other way, or is no longer needed."
      done={`“${step}” was skipped.`}
      send={(reason) =>
        api.POST('/api/attention/incidents/{id}/skip', { params: { path: { id } }, body: { reason } })
      }
    />,
  );
}

/** An incident further down than the list has been read has no `step`. */
function nameOf(step: Step | undefined): string {
  return step ? [step.subject?.title, step.step].filter(Boolean).join(' · ') : 'A step further down';
}

const isCall = (step: Step): boolean => step.attempts != null;

export function FailedSteps({ incidents }: { incidents: number }): ReactNode {
  const list = useLongList(['incidents'], (query, signal) =>
    body(api.GET('/api/attention/incidents', { params: { query }, signal })),
  );
  const [ticked, setTicked] = useState<string[]>([]);
  const [outcomes, setOutcomes] = useState<Report['outcomes']>();
  const jobs = useJobs();
  const steps = list.data ?? [];
  const selected = steps.map(({ id }) => id).filter((id) => ticked.includes(id));
  const toggle = (id: string): void =>
    setTicked(selected.includes(id) ? selected.filter((each) => each !== id) : [...selected, id]);

  const retryMany: Command = {
    label: selected.length > 0 ? `Retry ${selected.length} selected` : 'Retry all incidents',
    icon: RotateCw,
    shortcut: 'a',
    run: () =>
      jobs.start('retry many', async () => {
        const retried = await retry(selected.length > 0 ? selected : undefined);
        setOutcomes(
          retried.map((each) => ({ ...each, name: nameOf(steps.find(({ id }) => id === each.id)) })),
        );
        setTicked([]);
      }),
  };
  const canRetryMany = selected.length > 0 || incidents > 0;
  useCommands('List', canRetryMany ? [retryMany] : []);
  const start = (step: Step): void => jobs.start(step.id, () => retryOne(step));
  const commandsOf = (step: Step): Command[] => [
    ...openSubject(step.subject),
    { label: 'Select', shortcut: ' ', run: () => toggle(step.id) },
    { label: 'Retry this step', icon: RotateCw, shortcut: 'r', run: () => start(step) },
    ...(isCall(step)
      ? [{ label: 'Skip this step', icon: SkipForward, shortcut: 'x', run: () => confirmSkip(step) }]
      : []),
  ];

  return (
    <>
      {canRetryMany && (
        <div className="attention-bulk">
          <Button
            variant="primary"
            icon={RotateCw}
            shortcut={retryMany.shortcut}
            isPending={jobs.isBusy('retry many')}
            onPress={retryMany.run}
          >
            {retryMany.label}
          </Button>
        </div>
      )}
      {outcomes && (
        <Outcomes
          action="retry"
          noun="step"
          done="went through"
          outcomes={outcomes}
          onClose={() => setOutcomes(undefined)}
        />
      )}
      <Loaded query={list} what="the failed steps">
        {(rows) =>
          rows.length === 0 ? (
            <Empty
              icon={CircleCheck}
              tone="green"
              title="No step has failed"
              text="A step that fails is retried by itself, and waits here for you if it keeps failing."
            />
          ) : (
            <RowList label="Failed steps" rows={rows} more={list.more} commandsOf={commandsOf}>
              {(step) => (
                <>
                  <span className="attention-tick">
                    <Checkbox
                      label={`Select ${[step.step, step.subject?.title].filter(Boolean).join(', ')}`}
                      hideLabel
                      isSelected={selected.includes(step.id)}
                      onChange={() => toggle(step.id)}
                    />
                  </span>
                  <SubjectLink subject={step.subject} />
                  <Trouble step={step} />
                  <div className="row row-buttons">
                    {isCall(step) && (
                      <Button small variant="quiet" icon={SkipForward} onPress={() => confirmSkip(step)}>
                        Skip
                      </Button>
                    )}
                    <Button
                      small
                      icon={RotateCw}
                      isPending={jobs.isBusy(step.id)}
                      onPress={() => start(step)}
                    >
                      Retry
                    </Button>
                  </div>
                </>
              )}
            </RowList>
          )
        }
      </Loaded>
    </>
  );
}

function Trouble({ step }: { step: Step }): ReactNode {
  const { isUnderWay, nextAttempt, attempts } = step;
  const facts = [
    step.workflow,
    `Since ${step.since.text}`,
    attempts && counted(attempts, 'attempt'),
    !isUnderWay && nextAttempt && `Next attempt ${nextAttempt.text}`,
  ];
  return (
    <div className="row-text">
      <div className="row">
        <strong>{step.step}</strong>
        <Badge {...TRAFFIC[isUnderWay ? 'pending' : nextAttempt ? 'retrying' : 'incident']} />
      </div>
      <p className="prose">{step.reason}</p>
      <p className="eyebrow">{facts.filter(Boolean).join(' · ')}</p>
    </div>
  );
}
