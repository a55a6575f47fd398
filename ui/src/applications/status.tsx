/** How an application's standing looks, wherever it appears. */
import { CircleCheck, CircleDot, CircleX, Clock, OctagonAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schema } from '../api/client';
import { Badge, type Look } from '../kit/Badge';
import { Holder } from '../request/status';

type Row = Schema<'ApplicationRow'>;

export const COLORS: Record<Schema<'Color'>, Look> = {
  primary: { tone: 'blue', icon: CircleDot },
  yellow: { tone: 'amber', icon: Clock },
  success: { tone: 'green', icon: CircleCheck },
  danger: { tone: 'red', icon: CircleX },
};

export const STALLED: Look = { tone: 'red', icon: OctagonAlert };

export function ApplicationState({ row: { stateColor, stateName, stalled } }: { row: Row }): ReactNode {
  if (stalled) return <Badge {...STALLED} label="Stalled" title={stalled} />;
  return <Badge {...COLORS[stateColor]} label={stateName} title={stateName} />;
}

const OTHERS: Partial<Record<Schema<'WaitsFor'>, string>> = {
  applicant: 'The applicant',
  service: 'A service',
};

/** Who has it now. */
export function HeldBy({ row: { assignee, waitsFor, stalled } }: { row: Row }): ReactNode {
  if (waitsFor === 'officer')
    return <Holder assignee={{ label: assignee?.name ?? 'Unassigned', personId: assignee?.id }} />;
  return <span className="faint truncate">{stalled ? 'A supervisor' : OTHERS[waitsFor]}</span>;
}
