import { Ban, CircleCheck, Clock, Hourglass, RotateCw, SkipForward, TriangleAlert } from 'lucide-react';
import type { Schema } from '../api/client';
import type { Look } from '../kit/Badge';

type Arrow = Schema<'Arrow'>;

/** How a call or a message has fared, wherever that is shown. */
export const TRAFFIC: Record<Schema<'TrafficStatus'>, Look & { label: string }> = {
  done: { label: 'Done', tone: 'green', icon: CircleCheck },
  pending: { label: 'Under way', tone: 'blue', icon: Clock },
  retrying: { label: 'Retrying', tone: 'amber', icon: RotateCw },
  incident: { label: 'Incident', tone: 'red', icon: TriangleAlert },
  abandoned: { label: 'Abandoned', tone: 'grey', icon: SkipForward },
  stored: { label: 'Held back', tone: 'blue', icon: Hourglass },
  refused: { label: 'Refused', tone: 'red', icon: Ban },
};

const WORST_FIRST: Schema<'TrafficStatus'>[] = ['incident', 'refused', 'retrying'];

/** The arrows that are failing, the worst first. */
export function failing(arrows: Arrow[]): (Arrow & { traffic: Schema<'Traffic'> })[] {
  return WORST_FIRST.flatMap((status) =>
    arrows.flatMap(({ traffic, ...arrow }) => (traffic?.status === status ? [{ ...arrow, traffic }] : [])),
  );
}
