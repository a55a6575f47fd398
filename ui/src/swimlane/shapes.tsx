/** The things drawn in a swimlane. Each is given its place and only draws itself. */
import type { ReactNode } from 'react';
import type { Schema } from '../api/client';
import { STAGES } from '../request/status';
import { fitted, inTwoLines, textWidth } from './text';

export const AXIS_HEIGHT = 26;
export const LANE_HEIGHT = 54;
/** The strip above a lane's bars holds its due dates. */
const BAR_TOP = 15;
const BAR_HEIGHT = 33;

export function BarShape({
  bar,
  left,
  right,
  top,
}: {
  bar: Schema<'Bar'>;
  left: number;
  right: number;
  top: number;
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
      transform={`translate(${left + 1} ${top + BAR_TOP})`}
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

interface ArrowProps {
  x: number;
  fromTop: number;
  toTop: number;
}

/** Where an arrow leaves one lane's bars and where it meets the other's. */
function endsOf({ fromTop, toTop }: ArrowProps): { tail: number; tip: number; way: number } {
  const way = Math.sign(toTop - fromTop);
  return {
    way,
    tail: fromTop + BAR_TOP + (way < 0 ? 0 : BAR_HEIGHT),
    tip: toTop + BAR_TOP + (way > 0 ? 0 : BAR_HEIGHT),
  };
}

/** Drawn under the bars, so that it crosses no text on its way. */
export function ArrowLine(props: ArrowProps): ReactNode {
  const { tail, tip, way } = endsOf(props);
  return way !== 0 && <line className="lane-line" x1={props.x} x2={props.x} y1={tail} y2={tip - way * 5} />;
}

export function ArrowEnds(props: ArrowProps): ReactNode {
  const { x } = props;
  const { tail, tip, way } = endsOf(props);
  return (
    <g className="lane-arrow">
      <rect x={x - 6} y={Math.min(tail, tip) - 7} width={12} height={Math.abs(tip - tail) + 14} rx={6} />
      {way !== 0 && <path d={`M${x} ${tip}l-4 ${-way * 7}h8z`} />}
      <circle cx={x} cy={tail} r={3} />
    </g>
  );
}

export function HoldShape({ left, right, top }: { left: number; right: number; top: number }): ReactNode {
  return (
    <rect fill="url(#lane-hatch)" x={left} y={top} width={Math.max(right - left, 2)} height={LANE_HEIGHT} />
  );
}

export function HatchPattern(): ReactNode {
  return (
    <pattern id="lane-hatch" width={6} height={6} patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
      <rect className="lane-hatch" width={2} height={6} />
    </pattern>
  );
}

export function MarkerShape({
  marker,
  x,
  top,
  leftRoom,
}: {
  marker: Schema<'Marker'>;
  x: number;
  top: number;
  leftRoom: number;
}): ReactNode {
  const tone = marker.missed ? 'red' : marker.kind === 'closed' ? 'green' : 'grey';
  const missed = marker.missed ? ', missed' : '';
  const label = marker.label.replace(/ \d{4}$/, '') + missed;
  const isLeft = leftRoom >= textWidth(label) + 12;
  return (
    <g className="lane-marker" data-tone={tone} transform={`translate(${x} ${top})`}>
      <title>{marker.label + missed}</title>
      <line y1={8} y2={LANE_HEIGHT} />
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
