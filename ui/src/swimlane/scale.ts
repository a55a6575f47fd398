/** Places instants along the swimlane. */
import type { Schema } from '../api/client';
import { partsOf } from '../kit/words';
import { OUTCOME_GAP, outcomeOf } from './outcomes';
import { inTwoLines, textWidth } from './text';

type Swimlane = Schema<'Swimlane'>;

export interface Scale {
  x: (ms: number) => number;
  /** Where lasting bars end: a little past the last event, even if that was this instant. */
  nowMs: number;
  width: number;
  ticks: { x: number; label: string }[];
}

const LEFT = 20;
const RIGHT = 28;
const LEAST_STEP = 12;
/** What follows a step within this time is part of it: a command and the calls that it causes. */
export const SAME_STEP_MS = 2000;
const LEAST_FUTURE_STEP = 22;
const LABEL_PADDING = 14;
const WIDEST_LABEL = 160;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function eventsOf({ start, bars, arrows, holds }: Swimlane): Schema<'Moment'>[] {
  const spans = [...bars, ...holds].flatMap((span) => (span.end ? [span.start, span.end] : [span.start]));
  return [start, ...spans, ...arrows.map((arrow) => arrow.at)].sort((a, b) => a.ms - b.ms);
}

function nowOf(swimlane: Swimlane): number {
  return Math.max(swimlane.now.ms, (eventsOf(swimlane).at(-1)?.ms ?? 0) + 1);
}

export function isOngoing({ bars, now, end }: Swimlane): boolean {
  return bars.some((bar) => !bar.end) || now.ms <= end.ms;
}

/** The margin at the right, which holds the outcomes of the last step. */
function rightOf(swimlane: Swimlane): number {
  const last = eventsOf(swimlane).at(-1)?.ms ?? 0;
  const outcomes = swimlane.markers
    .filter(({ at }) => at.ms >= last && !swimlane.bars.some((bar) => !bar.end))
    .flatMap((marker) => outcomeOf(marker, swimlane.lanes) ?? []);
  return Math.max(RIGHT, ...outcomes.map(({ width }) => OUTCOME_GAP + width + LEAST_STEP));
}

/** Every hour is equally wide. */
export function trueScale(swimlane: Swimlane, width: number): Scale {
  const nowMs = nowOf(swimlane);
  const from = swimlane.start.ms;
  const right = rightOf(swimlane);
  const to = Math.max(swimlane.end.ms, isOngoing(swimlane) ? nowMs : 0, from + 1);
  const x = (ms: number): number =>
    LEFT + ((Math.min(Math.max(ms, from), to) - from) / (to - from)) * (width - LEFT - right);
  const ticks = [
    { ms: from, label: partsOf(swimlane.start).monthAndDay },
    ...swimlane.ticks.filter(({ ms }) => ms > from && ms <= to),
  ];
  return { x, nowMs, width, ticks: spaced(ticks.map(({ ms, label }) => ({ x: x(ms), label }))) };
}

/** The instants that get room of their own. The arrows just after one have none, so that they coincide with it. */
function stopsOf(swimlane: Swimlane, nowMs: number): number[] {
  const own = eventsOf({ ...swimlane, arrows: [] });
  const instants = [...own, ...swimlane.markers.map(({ at }) => at)].map(({ ms }) => ms);
  const stops = new Set(isOngoing(swimlane) ? [...instants, nowMs] : instants);
  for (const { ms } of eventsOf(swimlane)) {
    if (![...stops].some((stop) => stop <= ms && ms - stop < SAME_STEP_MS)) stops.add(ms);
  }
  return [...stops].sort((a, b) => a - b);
}

/**
 * Time runs unevenly, so that a step of a second and a wait of a month can both be read. Each bar first gets room
 * for its label, and the room that is left goes to the longer waits.
 */
export function stepScale(swimlane: Swimlane, available: number): Scale {
  const nowMs = nowOf(swimlane);
  const events = eventsOf(swimlane);
  const stops = stopsOf(swimlane, nowMs);
  const gaps = stops.slice(1).map((to, index) => {
    const from = stops[index] ?? to;
    return { from, to, weight: Math.sqrt(to - from), width: to > nowMs ? LEAST_FUTURE_STEP : LEAST_STEP };
  });
  const widen = (some: typeof gaps, room: number): void => {
    const weight = sum(some.map((gap) => gap.weight));
    for (const gap of some) gap.width += (Math.max(room, 0) * gap.weight) / weight;
  };
  const widthOf = (some: typeof gaps): number => sum(some.map((gap) => gap.width));

  const bars = swimlane.bars.map((bar) => ({
    bar,
    inside: gaps.filter((gap) => gap.from >= bar.start.ms && gap.to <= (bar.end?.ms ?? nowMs)),
  }));
  bars.sort((a, b) => a.inside.length - b.inside.length);
  const right = rightOf(swimlane);
  const room = available - LEFT - right;
  const makeRoomFor = (labelWidth: (state: string) => number): void => {
    for (const { bar, inside } of bars)
      widen(inside, Math.min(labelWidth(bar.state), WIDEST_LABEL) + LABEL_PADDING - widthOf(inside));
  };
  makeRoomFor((state) => inTwoLines(state).width);
  // An outcome needs room up to its lane's next bar, as when a service was started again, or else up to the edge.
  for (const marker of swimlane.markers) {
    const outcome = outcomeOf(marker, swimlane.lanes);
    if (!outcome) continue;
    const next = swimlane.bars.find(({ lane, start }) => lane === marker.lane && start.ms >= marker.at.ms);
    const after = gaps.filter(({ from, to }) => from >= marker.at.ms && to <= (next?.start.ms ?? Infinity));
    widen(after, OUTCOME_GAP + outcome.width + LEAST_STEP - widthOf(after) - (next ? 0 : right - RIGHT));
  }
  // Labels go on one line if the whole case still fits then.
  const tight = gaps.map((gap) => gap.width);
  makeRoomFor((state) => Math.max(textWidth(state, true), 64));
  if (widthOf(gaps) > room) gaps.forEach((gap, index) => (gap.width = tight[index] ?? gap.width));

  const spare = room - widthOf(gaps);
  const future = gaps.filter((gap) => gap.to > nowMs);
  const futureShare = Math.min(
    sum(future.map((gap) => gap.weight)) / sum(gaps.map((gap) => gap.weight)),
    0.3,
  );
  widen(future, spare * futureShare);
  widen(
    gaps.filter((gap) => gap.to <= nowMs),
    spare * (1 - futureShare),
  );

  const x = (ms: number): number => LEFT + widthOf(gaps.filter(({ to }) => to <= ms));
  return {
    x,
    nowMs,
    width: Math.max(available, Math.floor(x(Infinity) + right)),
    ticks: eventTicks(events, x),
  };
}

/** Labels events with their day, or with their time when the label before has the same day. */
function eventTicks(events: Schema<'Moment'>[], x: Scale['x']): Scale['ticks'] {
  const ticks: Scale['ticks'] = [];
  let labelled = { day: '', time: '' };
  for (const event of events) {
    const parts = partsOf(event);
    const isNewDay = parts.day !== labelled.day;
    if ((isNewDay || parts.time !== labelled.time) && hasRoom(ticks, x(event.ms))) {
      ticks.push({ x: x(event.ms), label: isNewDay ? parts.monthAndDay : parts.time });
      labelled = parts;
    }
  }
  return ticks;
}

function hasRoom(ticks: Scale['ticks'], x: number): boolean {
  const last = ticks.at(-1);
  return !last || x > last.x + textWidth(last.label) + 14;
}

function spaced(ticks: Scale['ticks']): Scale['ticks'] {
  return ticks.reduce<Scale['ticks']>((kept, tick) => (hasRoom(kept, tick.x) ? [...kept, tick] : kept), []);
}
