/** How a service or a journey ended. It is written after the lane's last bar. */
import type { Schema } from '../api/client';
import type { Tone } from '../kit/states';
import { capitalised } from '../kit/words';
import { fitted, textWidth } from './text';

const TONES: Partial<Record<Schema<'MarkerKind'>, Tone>> = {
  approved: 'green',
  rejected: 'red',
  skipped: 'grey',
};

/** Leaves room for the arrow that starts the next service. */
export const OUTCOME_GAP = 16;
const PADDING = 28;
const WIDEST_TEXT = 130;

export interface Outcome {
  tone: Tone;
  text: string;
  width: number;
}

/** Undefined for a marker that is a date. */
export function outcomeOf(marker: Schema<'Marker'>, lanes: Schema<'Lane'>[]): Outcome | undefined {
  const tone = TONES[marker.kind];
  if (!tone) return undefined;
  const name = `${lanes.find(({ id }) => id === marker.lane)?.label} `;
  const words = marker.label.startsWith(name) ? marker.label.slice(name.length) : marker.label;
  const text = fitted(capitalised(words), WIDEST_TEXT, true);
  return { tone, text, width: textWidth(text, true) + PADDING };
}
