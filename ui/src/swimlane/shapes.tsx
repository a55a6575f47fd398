/** The things drawn in a swimlane. Each is given its place and only draws itself. */
import type { ReactNode } from 'react';
import type { Schema } from '../api/client';
import { STAGES } from '../request/status';
import { type Band, BAR_HEIGHT } from './bands';
import { type Outcome, OUTCOME_GAP } from './outcomes';
import { fitted, inTwoLines, textWidth } from './text';

export function BarShape({
  bar,
  left,
  right,
  band,
}: {
  bar: Schema<'Bar'>;
  left: number;
  right: number;
  band: Band;
}): ReactNode {
  const width = Math.max(right - left - 2, 3);
  const room = width - 10;
  const { lines } = inTwoLines(bar.state);
  // In a narrow bar the state takes the holder's line too.
  const isWrapped = lines[1] !== '' && textWidth(bar.state, true) > room;
  const holders = [
    `${bar.holder} · ${bar.duration}`,
    bar.holder,
    bar.holder.split(',')[0] ?? '',
    fitted(bar.holder, room),
  ];
  return (
    <g
      className="lane-bar"
      data-tone={STAGES[bar.stage].tone}
      data-lasting={!bar.end || undefined}
      transform={`translate(${left + 1} ${band.upper})`}
    >
      <rect width={width} height={BAR_HEIGHT} rx={Math.min(5, width / 2)} />
      <text x={6} y={14} className="lane-bar-state">
        {fitted(isWrapped ? lines[0] : bar.state, room, true)}
      </text>
      <text x={6} y={27} className={isWrapped ? 'lane-bar-state' : undefined}>
        {isWrapped ? fitted(lines[1], room, true) : holders.find((text) => textWidth(text) <= room)}
      </text>
    </g>
  );
}

export function HoldShape({ left, right, band }: { left: number; right: number; band: Band }): ReactNode {
  return (
    <rect
      fill="url(#lane-hatch)"
      x={left}
      y={band.top}
      width={Math.max(right - left, 2)}
      height={band.height}
    />
  );
}

export function HatchPattern(): ReactNode {
  return (
    <pattern id="lane-hatch" width={6} height={6} patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
      <rect className="lane-hatch" width={2} height={6} />
    </pattern>
  );
}

export function OutcomeShape({
  outcome: { tone, text, width },
  x,
  band,
}: {
  outcome: Outcome;
  x: number;
  band: Band;
}): ReactNode {
  return (
    <g
      className="lane-outcome"
      data-tone={tone}
      transform={`translate(${x + OUTCOME_GAP} ${band.upper + BAR_HEIGHT / 2})`}
    >
      <rect y={-10.5} width={width} height={21} rx={10.5} />
      <path d="M11 -4l4 4-4 4-4-4z" />
      <text x={19} y={4}>
        {text}
      </text>
    </g>
  );
}

export function MarkerShape({
  marker,
  x,
  band,
  leftRoom,
}: {
  marker: Schema<'Marker'>;
  x: number;
  band: Band;
  leftRoom: number;
}): ReactNode {
  const tone = marker.missed ? 'red' : marker.kind === 'closed' ? 'green' : 'grey';
  const missed = marker.missed ? ', missed' : '';
  const label = marker.label.replace(/ \d{4}$/, '') + missed;
  const isLeft = leftRoom >= textWidth(label) + 12;
  return (
    <g className="lane-marker" data-tone={tone} transform={`translate(${x} ${band.top})`}>
      <title>{marker.label + missed}</title>
      <line y1={8} y2={band.height} />
      <path d="M0 3l4.5 4.5L0 12l-4.5-4.5z" />
      <text x={isLeft ? -8 : 8} y={11.5} textAnchor={isLeft ? 'end' : 'start'}>
        {label}
      </text>
    </g>
  );
}

export function NowLine({ x, height }: { x: number; height: number }): ReactNode {
  return (
    <g className="lane-now" transform={`translate(${x} 0)`}>
      <line y1={20} y2={height} />
      <rect x={-18} y={5} width={36} height={16} rx={8} />
      <text y={16.5} textAnchor="middle">
        Now
      </text>
    </g>
  );
}
