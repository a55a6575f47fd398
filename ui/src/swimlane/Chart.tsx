import { type KeyboardEvent, type ReactNode, useState } from 'react';
import type { Schema } from '../api/client';
import { BundleEnds, BundleLines } from './arrows';
import { AXIS_HEIGHT, type Bands } from './bands';
import { type Bundle, isTrigger } from './bundles';
import { outcomeOf } from './outcomes';
import { isOngoing, type Scale } from './scale';
import { BarShape, HatchPattern, HoldShape, MarkerShape, NowLine, OutcomeShape } from './shapes';
import { textWidth } from './text';
import { failing, TRAFFIC } from './traffic';

interface Props {
  swimlane: Schema<'Swimlane'>;
  scale: Scale;
  bands: Bands;
  bundles: Bundle[];
  /** The key of the bar or bundle whose details are open. */
  opened: string | undefined;
  onOpen: (key: string, element: Element) => void;
}

export const barKey = (bar: Schema<'Bar'>): string => `bar ${bar.id}`;

function labelOf({ first, arrows }: Bundle): string {
  const [worst] = failing(arrows);
  const others = arrows.length > 1 ? ` and ${arrows.length - 1} more` : '';
  const kind = worst ? TRAFFIC[worst.traffic.status].label : isTrigger(first) ? 'Trigger' : 'Message';
  return `${kind}: ${(worst ?? first).label}${others}, ${first.at.text}`;
}

/** One tab stop: the arrow keys walk through bars and messages in order of time, and Enter opens one. */
export function Chart({ swimlane, scale, bands, bundles, opened, onOpen }: Props): ReactNode {
  const { lanes, bars, holds, markers } = swimlane;
  const { x, nowMs, width } = scale;
  const { height } = bands;
  const [focused, setFocused] = useState<string>();
  const spanOf = ({ start, end }: Pick<Schema<'Bar'>, 'start' | 'end'>): { left: number; right: number } => ({
    left: x(start.ms),
    right: x(end?.ms ?? nowMs),
  });

  const items = [
    ...bars.map((bar) => ({
      key: barKey(bar),
      order: bar.start.ms + 0.5,
      label: `${bar.state}: ${bar.holder}, ${bar.duration}`,
      shape: <BarShape bar={bar} band={bands.of(bar.lane)} {...spanOf(bar)} />,
    })),
    ...bundles.map((bundle) => ({
      key: bundle.key,
      order: bundle.first.at.ms,
      label: labelOf(bundle),
      shape: <BundleEnds bundle={bundle} bands={bands} />,
    })),
  ];
  const order = items.toSorted((a, b) => a.order - b.order).map(({ key }) => key);
  const tabStop = order.find((key) => key === focused) ?? order.at(-1);

  const onKeyDown = (event: KeyboardEvent<SVGGElement>, key: string): void => {
    const index = order.indexOf(key);
    const targets: Record<string, number> = {
      ArrowLeft: index - 1,
      ArrowRight: index + 1,
      Home: 0,
      End: order.length - 1,
    };
    const target = targets[event.key];
    if (event.key === 'Enter' || event.key === ' ') onOpen(key, event.currentTarget);
    else if (target === undefined) return;
    else event.currentTarget.ownerSVGElement?.querySelector<SVGGElement>(`[data-order="${target}"]`)?.focus();
    event.preventDefault();
  };

  const nowX = isOngoing(swimlane) ? x(nowMs) : undefined;
  const ticks = scale.ticks
    .filter((tick) => tick.x + textWidth(tick.label) + 6 < width)
    .filter((tick) => nowX === undefined || tick.x > nowX + 18 || tick.x + textWidth(tick.label) < nowX - 24);
  return (
    <svg className="lane-chart" width={width} height={height} role="group" aria-label="Swimlane chart">
      <defs>
        <HatchPattern />
      </defs>
      {nowX !== undefined && (
        <rect
          className="lane-future"
          x={nowX}
          y={AXIS_HEIGHT}
          width={Math.max(width - nowX, 0)}
          height={height - AXIS_HEIGHT}
        />
      )}
      <g className="lane-grid" aria-hidden>
        {lanes.map(({ id }) => (
          <line key={id} x2={width} y1={bands.of(id).top + 0.5} y2={bands.of(id).top + 0.5} />
        ))}
        {ticks.map((tick) => (
          <g key={tick.x} transform={`translate(${tick.x} 0)`}>
            <line y1={8} y2={height} strokeDasharray="2 3" />
            <text x={5} y={17}>
              {tick.label}
            </text>
          </g>
        ))}
      </g>
      {holds.map((hold, index) => (
        <g key={index} role="img" aria-label={`Clock stopped: ${hold.label}`}>
          <title>{`Clock stopped: ${hold.label}`}</title>
          {hold.lanes.map((lane) => (
            <HoldShape key={lane} band={bands.of(lane)} {...spanOf(hold)} />
          ))}
        </g>
      ))}
      {bundles.map((bundle) => (
        <BundleLines key={bundle.key} bundle={bundle} bands={bands} />
      ))}
      {nowX !== undefined && <NowLine x={nowX} height={height} />}
      {markers.map((marker, index) => {
        const outcome = outcomeOf(marker, lanes);
        if (outcome)
          return (
            <OutcomeShape key={index} outcome={outcome} x={x(marker.at.ms)} band={bands.of(marker.lane)} />
          );
        const before = markers.filter(({ lane, at }) => lane === marker.lane && at.ms < marker.at.ms);
        const leftRoom = x(marker.at.ms) - Math.max(0, ...before.map(({ at }) => x(at.ms)));
        return (
          <MarkerShape
            key={index}
            marker={marker}
            x={x(marker.at.ms)}
            band={bands.of(marker.lane)}
            leftRoom={leftRoom}
          />
        );
      })}

      {items.map(({ key, label, shape }) => (
        <g
          key={key}
          className="lane-item"
          role="button"
          aria-haspopup="dialog"
          aria-expanded={key === opened}
          tabIndex={key === tabStop ? 0 : -1}
          data-key={key}
          data-order={order.indexOf(key)}
          onClick={(event) => onOpen(key, event.currentTarget)}
          onKeyDown={(event) => onKeyDown(event, key)}
          onFocus={() => setFocused(key)}
        >
          <title>{label}</title>
          {shape}
        </g>
      ))}
    </svg>
  );
}
