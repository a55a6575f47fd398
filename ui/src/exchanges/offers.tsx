/** What can be done to an exchange, for a button, a key or the palette. */
import { BellOff, Play, RotateCw, Send } from 'lucide-react';
import { api } from '../api/client';
import { ReasonDialog } from '../attention/parts';
import type { Command } from '../commands/registry';
import type { Offer } from '../kit/CommandButtons';
import { openDialog } from '../kit/Dialog';
import type { Target } from './commands';
import { RecoverDialog } from './RecoverDialog';
import { ResumeDialog } from './ResumeDialog';
import { canRecover, canResume, nameOf, type Row } from './status';

const REPAIRS = [
  { verb: 'Resume', icon: Play, fits: canResume, Ask: ResumeDialog },
  { verb: 'Recover', icon: RotateCw, fits: canRecover, Ask: RecoverDialog },
];

/** Each repair that fits any of the rows. With `onReport` it is a bulk action. */
export function repairsFor({ rows, onReport }: Target): Offer[] {
  return REPAIRS.map(({ fits, ...repair }) => ({ ...repair, chosen: rows.filter(fits) }))
    .filter(({ chosen }) => chosen.length > 0)
    .map(({ verb, icon, Ask, chosen }, index, all) => ({
      icon,
      label: onReport ? `${verb} ${chosen.length.toLocaleString('en-CA')} selected` : verb,
      // Two long buttons would wrap the tool row, and move the list from under the mouse.
      verb: all.length > 1 ? `${verb} ${chosen.length}` : undefined,
      shortcut: index === 0 ? 'r' : undefined,
      run: () => openDialog(<Ask rows={chosen} onReport={onReport} />),
    }));
}

function confirmSending(row: Row): void {
  const { id, number } = row.exchange;
  openDialog(
    <ReasonDialog
      verb="Send again"
      subtitle={nameOf(row)}
      consequence={`${row.standing.system ?? 'The other system'} gave no answer, but may have got the request. It is sent again with the same correlation id, so first make sure that the work will not be done twice.`}
      done={`The request of ${number} is being sent again.`}
      send={(reason) =>
        api.POST('/exchanges/{id}/send-again', { params: { path: { id } }, body: { reason } })
      }
    />,
  );
}

function confirmDismissal(row: Row): void {
  const { id, number } = row.exchange;
  openDialog(
    <ReasonDialog
      verb="Dismiss from Attention"
      subtitle={nameOf(row)}
      consequence="The exchange keeps its status, and stays in the queue of exchanges."
      done={`${number} was dismissed from Attention.`}
      send={(reason) => api.POST('/exchanges/{id}/dismiss', { params: { path: { id } }, body: { reason } })}
    />,
  );
}

/** The usual next step comes first. */
export function offersFor(row: Row): Offer[] {
  const offers = repairsFor({ rows: [row] });
  if (row.standing.canSendAgain)
    offers.push({ label: 'Send again', icon: Send, shortcut: 's', run: () => confirmSending(row) });
  if (row.exchange.alert)
    offers.push({
      label: 'Dismiss from Attention',
      verb: 'Dismiss',
      icon: BellOff,
      shortcut: 'x',
      run: () => confirmDismissal(row),
    });
  return offers;
}

/** Adds `p`, which takes the usual next step on every screen. */
export function withNextStep(offers: Offer[]): Command[] {
  const [usual] = offers;
  return usual ? [...offers, { label: 'Next step', shortcut: 'p', unlisted: true, run: usual.run }] : [];
}
