/** How an exchange's standing looks, wherever it appears. */
import { AlarmClockOff, CircleCheck, CircleDashed, CircleDot, CircleX, Clock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schema } from '../api/client';
import { Badge, type Look } from '../kit/Badge';

export type Row = Schema<'ExchangeRow'>;
export type Status = Schema<'ExchangeStatus'>;

export const STATUSES: Record<Status, Look & { label: string }> = {
  N: { label: 'New', tone: 'grey', icon: CircleDashed },
  S: { label: 'Started', tone: 'blue', icon: CircleDot },
  W: { label: 'Waiting', tone: 'amber', icon: Clock },
  WS: { label: 'Waiting for its parts', tone: 'amber', icon: Clock },
  F: { label: 'Failed', tone: 'red', icon: CircleX },
  T: { label: 'Timed out', tone: 'red', icon: AlarmClockOff },
  C: { label: 'Completed', tone: 'green', icon: CircleCheck },
};

export const canResume = ({ exchange }: Row): boolean => exchange.status === 'W';
export const canRecover = ({ exchange }: Row): boolean => exchange.recoveryModes.length > 0;
export const nameOf = ({ exchange }: Row): string => `${exchange.number} · ${exchange.description}`;

export function StatusBadge({ status }: { status: Status }): ReactNode {
  return <Badge {...STATUSES[status]} />;
}
