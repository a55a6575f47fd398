import type { Schema } from '../api/client';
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

export function bundlesOf(arrows: Schema<'Arrow'>[], scale: Scale): Bundle[] {
  const bundles: Bundle[] = [];
  for (const arrow of arrows.toSorted((a, b) => a.at.ms - b.at.ms)) {
    const x = scale.x(arrow.at.ms);
    const last = bundles.at(-1);
    if (last && x - last.x < LEAST_DISTANCE) last.arrows.push(arrow);
    else bundles.push({ key: `arrows ${arrow.at.ms}`, x, first: arrow, arrows: [arrow] });
  }
  return bundles;
}
