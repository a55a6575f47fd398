/** How fees and payments look, wherever they appear. */
import {
  Ban,
  CalendarX,
  CircleCheck,
  CircleDashed,
  Clock,
  Copy,
  ExternalLink,
  Hourglass,
  Link2Off,
  MessageCircleQuestion,
  ScanEye,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schema } from '../api/client';
import { Badge, type Look } from '../kit/Badge';
import { Button } from '../kit/Button';
import { copy } from '../kit/copy';
import { counted } from '../kit/words';

type Payment = Schema<'PaymentView'>;

const FEES: Record<Schema<'FeeStatus'>, Look> = {
  init: { tone: 'grey', icon: CircleDashed },
  review: { tone: 'violet', icon: ScanEye },
  clarification: { tone: 'amber', icon: MessageCircleQuestion },
  approved: { tone: 'green', icon: CircleCheck },
};

export const PAYMENTS: Record<Schema<'PaymentState'>, Look> = {
  preparing: { tone: 'grey', icon: CircleDashed },
  awaiting: { tone: 'blue', icon: Hourglass },
  expired: { tone: 'red', icon: CalendarX },
  paid: { tone: 'green', icon: CircleCheck },
  cancelled: { tone: 'grey', icon: Ban },
  noLink: { tone: 'amber', icon: Link2Off },
};

export function FeeBadge({ status, statusLabel }: Schema<'FeePanel'>): ReactNode {
  return <Badge {...FEES[status]} label={statusLabel} />;
}

export function PaymentBadge({ state, stateLabel }: Payment): ReactNode {
  return <Badge {...PAYMENTS[state]} label={stateLabel} title={stateLabel} />;
}

/** Business days until the link expires, marked when few are left. Nothing once the payment has ended. */
export function Expiry({ payment, unit }: { payment: Payment; unit: 'day' | 'business day' }): ReactNode {
  const { daysToExpiry: days, expiring, state } = payment;
  if (days == null) return null;
  if (days < 0 || state === 'expired')
    return (
      <span className="toned" data-tone="red">
        {days < 0 ? `${counted(-days, unit)} ago` : 'Just expired'}
      </span>
    );
  const text = days === 0 ? 'Last day' : `${counted(days, unit)} left`;
  return expiring ? <Badge tone="amber" icon={Clock} label={text} /> : <span>{text}</span>;
}

/** The demo's links lead to its own pay page. */
export const isDemoLink = (link: string): boolean => link.startsWith('#');

export const copyLink = (link: string): void => copy('payment link', link);

/** A real link is the applicant's to open, so staff copy it. */
export function PaymentLink({ link, isInGrid }: { link: string; isInGrid?: boolean }): ReactNode {
  return isDemoLink(link) ? (
    <a className="row pay-link" href={link} tabIndex={isInGrid ? -1 : undefined}>
      <ExternalLink aria-hidden />
      Pay page
    </a>
  ) : (
    <Button small variant="quiet" icon={Copy} excludeFromTabOrder={isInGrid} onPress={() => copyLink(link)}>
      Copy link
    </Button>
  );
}
