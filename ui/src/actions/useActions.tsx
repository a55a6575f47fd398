import {
  Archive,
  ArchiveRestore,
  ArrowRight,
  BadgeCheck,
  Ban,
  Banknote,
  Calculator,
  CalendarPlus,
  Gavel,
  Hand,
  type LucideIcon,
  Mail,
  MessageCircleQuestion,
  Paperclip,
  Send,
  Split,
  Undo2,
  UserRoundPen,
  Wrench,
} from 'lucide-react';
import type { Schema } from '../api/client';
import { useJobs } from '../api/perform';
import { openDialog } from '../kit/Dialog';
import { announceFailure } from '../kit/toast';
import { ActionDialog } from './ActionDialog';
import { sendAction } from './send';

export const KINDS: Record<Schema<'ActionKind'>, { icon: LucideIcon; shortcut?: string }> = {
  claim: { icon: Hand, shortcut: 'c' },
  release: { icon: Undo2, shortcut: 'u' },
  assign: { icon: UserRoundPen, shortcut: 'a' },
  open: { icon: Split, shortcut: 'o' },
  changeState: { icon: ArrowRight },
  extend: { icon: CalendarPlus, shortcut: 't' },
  decideExtension: { icon: Gavel },
  close: { icon: Archive, shortcut: 'x' },
  reopen: { icon: ArchiveRestore, shortcut: 'o' },
  submitFee: { icon: Calculator },
  approveFee: { icon: BadgeCheck },
  queryFee: { icon: MessageCircleQuestion },
  sendFeeLetter: { icon: Mail },
  recordPayment: { icon: Banknote },
  cancelPayment: { icon: Ban },
  event: { icon: ArrowRight },
  resubmit: { icon: Send },
  upload: { icon: Paperclip },
  repair: { icon: Wrench },
};

interface Actions {
  /** Does it at once, with `busyKey` busy meanwhile, or opens a dialog if it has inputs. */
  take: (action: Schema<'Action'>, busyKey: string, fileNumber: string) => void;
  isBusy: (busyKey: string) => boolean;
}

export function useActions(): Actions {
  const { start, isBusy } = useJobs();
  return {
    isBusy,
    take(action, busyKey, fileNumber) {
      if (action.blocked) announceFailure(action.blocked);
      else if (action.inputs.length > 0) openDialog(<ActionDialog action={action} fileNumber={fileNumber} />);
      else start(busyKey, () => sendAction(action));
    },
  };
}
