import type { Schema } from '../api/client';

export const AXIS_HEIGHT = 26;
export const BAR_HEIGHT = 33;
const LANE_HEIGHT = 51;
const SLIM_LANE_HEIGHT = 28;
/** The strip above a lane's bars holds its due dates. */
const BAR_TOP = 14;

/** Where a lane lies. Arrows stop at `upper` and `lower`, the edges of its bars. */
export interface Band {
  top: number;
  height: number;
  upper: number;
  lower: number;
}

export interface Bands {
  of: (laneId: string) => Band;
  /** Of the whole chart. */
  height: number;
}

/** A lane that only sends and receives, as an outside system's does, needs no room for bars. */
export function bandsOf({ lanes, bars, markers }: Schema<'Swimlane'>): Bands {
  const bands = new Map<string, Band>();
  let top = AXIS_HEIGHT;
  for (const { id, detail } of lanes) {
    const isSlim = !detail && ![...bars, ...markers].some(({ lane }) => lane === id);
    const height = isSlim ? SLIM_LANE_HEIGHT : LANE_HEIGHT;
    const upper = top + (isSlim ? height / 2 : BAR_TOP);
    bands.set(id, { top, height, upper, lower: isSlim ? upper : upper + BAR_HEIGHT });
    top += height;
  }
  const axis = { top: 0, height: AXIS_HEIGHT, upper: AXIS_HEIGHT, lower: AXIS_HEIGHT };
  return { of: (laneId) => bands.get(laneId) ?? axis, height: top };
}
