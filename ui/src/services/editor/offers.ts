/** What the editor offers to fill in. Nothing here is done until someone asks for it. */
import type { Schema } from '../../api/client';
import { withValue } from '../../kit/json';
import { appended, type Stage, TRIGGERS, triggersOf } from './mapping';

export interface Offer {
  text: string;
  label: string;
  apply: (mapping: unknown) => unknown;
}

type Outcomes = Partial<Record<'approve' | 'reject', string>>;

function withOutcomes(mapping: unknown, stage: Stage, outcomes: Outcomes): unknown {
  return Object.entries(outcomes).reduce(
    (next, [key, state]) => withValue(next, [...stage.path, 'stateMapping', key], state),
    mapping,
  );
}

/** The outcomes that are unset, where exactly one state fits. */
function unsetOutcomes(stage: Stage, approving: string[], rejecting: string[]): Outcomes {
  const only = (states: string[], other: string): string | undefined => {
    const free = states.filter((state) => state && state !== other);
    return free.length === 1 ? free[0] : undefined;
  };
  const approve = stage.approveState ? undefined : only(approving, stage.rejectState);
  const reject = stage.rejectState ? undefined : only(rejecting, stage.approveState);
  return { ...(approve && { approve }), ...(reject && { reject }) };
}

function missingTriggers(mapping: unknown, code: string, { approve, reject }: Outcomes): object[] {
  const own = triggersOf(mapping).filter((trigger) => trigger.code === code);
  return Object.entries({ APPROVE: approve, REJECT: reject })
    .filter(([, state]) => state && !own.some((trigger) => trigger.state === state))
    .map(([parentEvent, childState]) => ({ childServiceCode: code, childState, parentEvent }));
}

export function offerFor(mapping: unknown, stage: Stage, states: Schema<'State'>[]): Offer | undefined {
  const { code, approveState: approve, rejectState: reject } = stage;
  const triggers = missingTriggers(mapping, code, { approve, reject });
  if (triggers.length > 0)
    return {
      text: 'An outcome has no trigger, and only triggers move the journey.',
      label: 'Fill triggers from the outcomes',
      apply: (latest) => appended(latest, [TRIGGERS], ...triggers),
    };

  const own = triggersOf(mapping).filter((trigger) => trigger.code === code);
  const statesOn = (event: string): string[] =>
    own.filter((each) => each.event === event).map(({ state }) => state);
  const triggered = unsetOutcomes(stage, statesOn('APPROVE'), statesOn('REJECT'));
  if (Object.keys(triggered).length > 0)
    return {
      text: 'The triggers name a state that the outcomes do not.',
      label: 'Fill outcomes from the triggers',
      apply: (latest) => withOutcomes(latest, stage, triggered),
    };

  if (own.length > 0 || approve || reject) return undefined;
  const coloured = (color: Schema<'Color'>): Schema<'State'>[] =>
    states.filter((state) => state.color === color);
  const codes = (some: Schema<'State'>[]): string[] => some.map(({ stateCode }) => stateCode);
  const refusals =
    coloured('danger').length > 1
      ? coloured('danger').filter(({ stateCode }) => stateCode.includes('REJECT'))
      : coloured('danger');
  const usual = unsetOutcomes(stage, codes(coloured('success')), codes(refusals));
  if (!usual.approve) return undefined;
  const names = Object.values(usual).map(
    (chosen) => `“${states.find(({ stateCode }) => stateCode === chosen)?.stateName}”`,
  );
  return {
    text: `This service has ${names.join(' and ')}.`,
    label: 'Use as outcomes and triggers',
    apply: (latest) =>
      appended(withOutcomes(latest, stage, usual), [TRIGGERS], ...missingTriggers(latest, code, usual)),
  };
}
