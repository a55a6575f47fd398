/** How a file's standing looks, wherever it appears. Each colour comes with an icon and words. */
import {
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleHelp,
  CirclePause,
  Clock,
  FolderSearch,
  Layers,
  Lock,
  type LucideIcon,
  MessagesSquare,
  Scale,
  ScanEye,
  TriangleAlert,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schema } from '../api/client';
import { useSession } from '../api/queries';
import { Badge } from '../kit/Badge';
import type { Tone } from '../kit/states';

export const STAGES: Record<Schema<'Stage'>, { tone: Tone; icon: LucideIcon }> = {
  intake: { tone: 'grey', icon: CircleDashed },
  open: { tone: 'blue', icon: CircleDot },
  ministry: { tone: 'teal', icon: FolderSearch },
  review: { tone: 'violet', icon: ScanEye },
  hold: { tone: 'amber', icon: CirclePause },
  closed: { tone: 'green', icon: CircleCheck },
  other: { tone: 'grey', icon: CircleHelp },
};

const OVERDUE = { label: 'Past the legislated due date', tone: 'red', icon: TriangleAlert } as const;

export const RECORDS_ARE_LATE = 'The ministry’s records are past their due date';

export const FLAGS: { id: keyof Schema<'Flags'>; label: string; tone: Tone; icon: LucideIcon }[] = [
  { id: 'restricted', label: 'Restricted', tone: 'red', icon: Lock },
  { id: 'oipc', label: 'OIPC', tone: 'violet', icon: Scale },
  { id: 'phasedRelease', label: 'Phased Release', tone: 'teal', icon: Layers },
  { id: 'consultation', label: 'Consultation', tone: 'blue', icon: MessagesSquare },
];

export function StateBadge({
  stage,
  state,
  stateLabel,
}: Pick<Schema<'FileView'>, 'stage' | 'state' | 'stateLabel'>): ReactNode {
  return areRecordsLate({ state, stateLabel }) ? (
    <Badge {...OVERDUE} label={stateLabel} title={RECORDS_ARE_LATE} />
  ) : (
    <Badge {...STAGES[stage]} label={stateLabel} title={stateLabel} />
  );
}

/** A label says more than the state's name only when the records are past their due date. */
export function areRecordsLate(file: Pick<Schema<'FileView'>, 'state' | 'stateLabel'>): boolean {
  return file.stateLabel !== file.state;
}

export function FlagIcons({ flags }: { flags: Schema<'Flags'> }): ReactNode {
  return FLAGS.filter(({ id }) => flags[id]).map(({ id, label, tone, icon: Icon }) => (
    <span key={id} className="row toned" data-tone={tone} role="img" aria-label={label} title={label}>
      <Icon aria-hidden />
    </span>
  ));
}

export function FlagBadges({ flags }: { flags: Schema<'Flags'> }): ReactNode {
  return FLAGS.filter(({ id }) => flags[id]).map(({ id, ...look }) => <Badge key={id} {...look} />);
}

export const WARNINGS: Partial<Record<Schema<'Urgency'>, { label: string; tone: Tone; icon: LucideIcon }>> = {
  overdue: OVERDUE,
  dueSoon: { label: 'The legislated due date is near', tone: 'amber', icon: Clock },
};

/** The number alone while all is well, marked when it is close or past. Blank on hold and once closed. */
export function DaysLeft({ daysLeft, urgency }: Pick<Schema<'FileView'>, 'daysLeft' | 'urgency'>): ReactNode {
  if (daysLeft == null) return urgency === 'unknown' ? <Unknown /> : null;
  const warning = WARNINGS[urgency];
  if (!warning) return <span className="days-left numeric">{daysLeft}</span>;
  return (
    <span className="days-left badge numeric" data-tone={warning.tone} title={warning.label}>
      <warning.icon role="img" aria-label={warning.label} />
      {daysLeft}
    </span>
  );
}

export function Unknown(): ReactNode {
  return <span className="faint truncate">Unknown</span>;
}

export function Avatar({ name, isMine }: { name: string; isMine?: boolean }): ReactNode {
  const words = name.includes(',') ? name.split(',').reverse() : name.split(' ');
  const initials = words.slice(0, 2).map((word) => [...word.trim()][0]?.toUpperCase() ?? '');
  return (
    <span aria-hidden className="avatar" data-initials={initials.join('')} data-mine={isMine || undefined} />
  );
}

export function Holder({ assignee }: { assignee: Schema<'Assignee'> }): ReactNode {
  const { me } = useSession();
  return (
    <span className="row holder" title={assignee.label}>
      {assignee.personId ? (
        <Avatar name={assignee.label} isMine={assignee.personId === me.id} />
      ) : (
        <span aria-hidden className="avatar" data-vacant />
      )}
      <span className={assignee.personId ? 'truncate' : 'truncate faint'}>{assignee.label}</span>
    </span>
  );
}
