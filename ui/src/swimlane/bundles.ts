import type { Schema } from '../api/client';
import { objectOf } from '../kit/json';
import type { Scale } from './scale';

/** Closer than this, two arrows could not be told apart or clicked. */
const LEAST_DISTANCE = 9;

/** Arrows that coincide. They are drawn as one, and listed in its details. */
export interface Bundle {
  key: string;
  x: number;
  first: Schema<'Arrow'>;
  arrows: Schema<'Arrow'>[];
}

/** Whether it moved a journey on, and merged a service's data into it. */
export const isTrigger = ({ payload }: Schema<'Arrow'>): boolean => Array.isArray(objectOf(payload).merged);

/** A trigger stands apart in its step: what led to it is at its left, and what it started at its right. */
const SHIFTS = { before: -24, trigger: -9, after: 8 };

function shiftOf(arrow: Schema<'Arrow'>, arrows: Schema<'Arrow'>[], triggers: Schema<'Arrow'>[]): number {
  const trigger = triggers.find(({ at }) => at.ms === arrow.at.ms);
  if (!trigger) return 0;
  if (trigger === arrow) return SHIFTS.trigger;
  return arrows.indexOf(arrow) < arrows.indexOf(trigger) ? SHIFTS.before : SHIFTS.after;
}

export function bundlesOf(arrows: Schema<'Arrow'>[], scale: Scale): Bundle[] {
  const bundles: Bundle[] = [];
  const triggers = arrows.filter(isTrigger);
  const placed = arrows
    .toSorted((a, b) => a.at.ms - b.at.ms)
    .map((arrow) => ({
      arrow,
      x: Math.max(scale.x(arrow.at.ms) + shiftOf(arrow, arrows, triggers), LEAST_DISTANCE),
    }));
  for (const { arrow, x } of placed.sort((a, b) => a.x - b.x)) {
    const last = bundles.at(-1);
    if (last && x - last.x < LEAST_DISTANCE) last.arrows.push(arrow);
    else bundles.push({ key: `arrows ${arrow.id}`, x, first: arrow, arrows: [arrow] });
  }
  return bundles;
}
