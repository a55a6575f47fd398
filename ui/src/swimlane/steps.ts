/** One command moves a journey through several states, a few milliseconds apart. Its swimlane shows them as one step. */
import type { Schema } from '../api/client';
import { SAME_STEP_MS } from './scale';

type Swimlane = Schema<'Swimlane'>;
type Moment = Schema<'Moment'>;

/** The start of each instant's step. A wait for a person always ends in a later step, however short it was. */
function stepsOf({ start, bars, arrows, markers }: Swimlane): Map<number, Moment> {
  const waitedSince = new Map(
    bars.filter(({ stage }) => stage !== 'open').map((bar) => [bar.end?.ms, bar.start.ms]),
  );
  const moments = [
    ...bars.flatMap((bar) => (bar.end ? [bar.start, bar.end] : [bar.start])),
    ...[...arrows, ...markers].map(({ at }) => at),
  ].sort((a, b) => a.ms - b.ms);
  const steps = new Map<number, Moment>();
  let step = start;
  for (const moment of moments) {
    const endsWait = (waitedSince.get(moment.ms) ?? -Infinity) >= step.ms;
    if (endsWait || moment.ms - step.ms >= SAME_STEP_MS) step = moment;
    steps.set(moment.ms, step);
  }
  return steps;
}

/** The states that were only passed through get no bar. The history has them. */
export function inSteps(swimlane: Swimlane): Swimlane {
  const steps = stepsOf(swimlane);
  const stepOf = (moment: Moment): Moment => steps.get(moment.ms) ?? moment;
  return {
    ...swimlane,
    bars: swimlane.bars
      .map((bar) => ({ ...bar, start: stepOf(bar.start), end: bar.end && stepOf(bar.end) }))
      .filter(({ start, end }) => start.ms !== end?.ms),
    arrows: swimlane.arrows.map((arrow) => ({ ...arrow, at: stepOf(arrow.at) })),
    markers: swimlane.markers.map((marker) => ({ ...marker, at: stepOf(marker.at) })),
  };
}
