/** What the applicant has been asked for. */
import { MessageCircleQuestion, Receipt } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schema } from '../api/client';
import type { Tone } from '../kit/states';

export function OpenRequest({ request }: { request: Schema<'RequestForAction'> }): ReactNode {
  return (
    <div className="notice" data-tone="amber" role="note" aria-label="Request for action">
      <MessageCircleQuestion aria-hidden />
      <p className="prose">
        <strong>{request.requestedBy} asked the applicant to act.</strong> {request.comment}
      </p>
    </div>
  );
}

const BILLS: Record<Schema<'BillStatus'>, { tone: Tone; words: string }> = {
  UNPAID: { tone: 'amber', words: 'is unpaid' },
  PAID: { tone: 'green', words: 'was paid' },
  CANCELLED: { tone: 'grey', words: 'was cancelled' },
  EXPIRED: { tone: 'red', words: 'expired unpaid' },
};

export function Bill({
  bill,
  expires,
}: {
  bill: Schema<'Bill'>;
  expires?: Schema<'Moment'> | null;
}): ReactNode {
  const { tone, words } = BILLS[bill.status];
  return (
    <div className="notice" data-tone={tone} role="note" aria-label="Bill">
      <Receipt aria-hidden />
      <p>
        <strong>
          The bill of {bill.amount} {bill.currency} {words}.
        </strong>{' '}
        {bill.billId}
        {expires && ` · Expires ${expires.text}`}
      </p>
    </div>
  );
}
