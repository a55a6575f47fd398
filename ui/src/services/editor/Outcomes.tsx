import { Plus, Sparkles, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schema } from '../../api/client';
import { Button, IconButton } from '../../kit/Button';
import type { JsonPath } from '../../kit/json';
import { useEditing } from './context';
import { Notes, OtherNotes, PickInput, TextInput } from './inputs';
import { appended, type Stage, TRIGGERS, triggersOf, without } from './mapping';
import { offerFor } from './offers';

const EVENTS = [
  { id: 'APPROVE', label: 'Approve this stage' },
  { id: 'REJECT', label: 'Reject this stage' },
];

interface Props {
  stage: Stage;
  /** Undefined if they are not known, as for a service in another system. */
  states: Schema<'State'>[] | undefined;
}

/** Which of a service's states mean approved and rejected, and which move the journey on. */
export function Outcomes({ stage, states }: Props): ReactNode {
  const { mapping, change, isLocked, findings } = useEditing();
  const triggers = triggersOf(mapping).filter(({ code }) => code === stage.code);
  const offer = isLocked ? undefined : offerFor(mapping, stage, states ?? []);
  const choices = states?.map(({ stateCode, stateName }) => ({
    id: stateCode,
    label: stateName,
    detail: stateCode,
  }));
  const stateInput = (label: string, path: JsonPath, none?: string): ReactNode =>
    choices ? (
      <PickInput label={label} path={path} choices={choices} none={none} />
    ) : (
      <TextInput label={label} path={path} />
    );
  const add = (): void =>
    change(
      appended(mapping, [TRIGGERS], {
        childServiceCode: stage.code,
        childState: null,
        parentEvent: 'APPROVE',
      }),
    );

  return (
    <section aria-label="Outcomes and triggers">
      {offer && (
        <div className="notice editor-offer" data-tone="blue">
          <Sparkles aria-hidden />
          <span>{offer.text}</span>
          <Button small onPress={() => change(offer.apply(mapping))}>
            {offer.label}
          </Button>
        </div>
      )}
      <div className="editor-outcomes">
        <div className="stack">
          <h3>Outcomes</h3>
          {stateInput('Means approved', [...stage.path, 'stateMapping', 'approve'], 'Not set')}
          {stateInput('Means rejected', [...stage.path, 'stateMapping', 'reject'], 'Not set')}
        </div>
        <div className="stack">
          <div className="row editor-heading">
            <h3>Triggers</h3>
            {!isLocked && (
              <Button small variant="quiet" icon={Plus} onPress={add}>
                Add a trigger
              </Button>
            )}
          </div>
          {triggers.map(({ index }, position) => (
            <div key={index} role="group" aria-label={`Trigger ${position + 1}`}>
              <div className="editor-entry">
                {stateInput('When it reaches', [TRIGGERS, index, 'childState'])}
                <PickInput label="Then" path={[TRIGGERS, index, 'parentEvent']} choices={EVENTS} />
                {!isLocked && (
                  <IconButton
                    label="Remove this trigger"
                    icon={X}
                    onPress={() => change(without(mapping, [TRIGGERS], index))}
                  />
                )}
              </div>
              <OtherNotes path={[TRIGGERS, index]} except={/^(childState|parentEvent)$/} />
            </div>
          ))}
          <Notes
            findings={findings.filter(
              (each) => each.path === `$.${TRIGGERS}` && each.stage?.index === stage.index,
            )}
          />
        </div>
      </div>
    </section>
  );
}
