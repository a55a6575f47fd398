/** Draws a bundle of arrows: one line, a dot where each begins and a head where each ends. */
import type { ReactNode } from 'react';
import type { Schema } from '../api/client';
import type { Bands } from './bands';
import { type Bundle, isTrigger } from './bundles';
import { failing, TRAFFIC } from './traffic';

interface Props {
  bundle: Bundle;
  bands: Bands;
}

/** Where an arrow leaves one lane's bars and where it meets the other's. */
function endsOf(arrow: Schema<'Arrow'>, bands: Bands): { tail: number; tip: number; way: number } {
  const [from, to] = [bands.of(arrow.from), bands.of(arrow.to)];
  const way = Math.sign(to.top - from.top);
  return { way, tail: way < 0 ? from.upper : from.lower, tip: way > 0 ? to.upper : to.lower };
}

/** Drawn under the bars, so that they cross no text on their way. */
export function BundleLines({ bundle: { x, arrows }, bands }: Props): ReactNode {
  const line = (arrow: Schema<'Arrow'>, tone?: string): ReactNode => {
    const { tail, tip, way } = endsOf(arrow, bands);
    return way !== 0 && <line key={arrow.id} data-tone={tone} x1={x} x2={x} y1={tail} y2={tip - way * 5} />;
  };
  return (
    <g className="lane-lines" data-trigger={arrows.some(isTrigger) || undefined}>
      {arrows.map((arrow) => line(arrow))}
      <g>{failing(arrows).map((arrow) => line(arrow, TRAFFIC[arrow.traffic.status].tone))}</g>
    </g>
  );
}

export function BundleEnds({ bundle: { x, first, arrows }, bands }: Props): ReactNode {
  const ends = arrows.map((arrow) => endsOf(arrow, bands));
  const start = endsOf(first, bands);
  const heights = ends.flatMap(({ tail, tip }) => [tail, tip]);
  const [top, bottom] = [Math.min(...heights), Math.max(...heights)];
  const heads = ends.filter(({ way }) => way !== 0).map(({ tip, way }) => `M${x} ${tip}l-4 ${-way * 7}h8z`);
  const tips = new Set(ends.filter(({ way }) => way !== 0).map(({ tip }) => tip));
  const tails = new Set(ends.map(({ tail }) => tail).filter((tail) => !tips.has(tail)));
  return (
    <g className="lane-arrow" data-trigger={arrows.some(isTrigger) || undefined}>
      <rect x={x - 7} y={top - 11} width={14} height={bottom - top + 22} rx={7} />
      <path d={[...new Set(heads)].join('')} />
      {[...tails].map((tail) => (
        <circle key={tail} cx={x} cy={tail} r={3} />
      ))}
      {arrows.length > 1 && (
        <Disc x={x} y={start.tail + (start.way < 0 ? -4 : 4)} text={String(arrows.length)} />
      )}
      {failing(arrows)
        .toReversed()
        .map((arrow) => (
          <Disc
            key={arrow.id}
            x={x}
            y={endsOf(arrow, bands).tip}
            text="!"
            tone={TRAFFIC[arrow.traffic.status].tone}
          />
        ))}
    </g>
  );
}

function Disc({ x, y, text, tone }: { x: number; y: number; text: string; tone?: string }): ReactNode {
  return (
    <g className="lane-disc" data-tone={tone} transform={`translate(${x} ${y})`}>
      <circle r={tone ? 8 : 6.5} />
      <text y={tone ? 4 : 3.2} textAnchor="middle">
        {text}
      </text>
    </g>
  );
}
