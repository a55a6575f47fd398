import { Award, Banknote, Check, type LucideIcon, MessageCircleQuestion, X } from 'lucide-react';
import { KINDS, useActions } from '../actions/useActions';
import type { Schema } from '../api/client';
import type { Command } from '../commands/registry';
import { openDialog } from '../kit/Dialog';
import { ResubmitDialog, UploadDialog } from './dialogs';

/** The actions that are known by name. Any other has the look of its kind. */
const LOOKS: Record<string, { icon: LucideIcon; shortcut?: string }> = {
  'event:APPROVE': { icon: Check, shortcut: 'a' },
  'event:REJECT': { icon: X, shortcut: 'x' },
  'event:REQUEST_FOR_ACTION': { icon: MessageCircleQuestion, shortcut: 'r' },
  'event:PAY': { icon: Banknote },
  certificates: { icon: Award },
};

/** One of an application's actions, ready for a button, a menu or a key. */
export interface Step extends Command {
  action: Schema<'Action'>;
  isBusy: boolean;
}

export function useSteps(): (row: Schema<'ApplicationRow'>) => Step[] {
  const { take, isBusy } = useActions();
  return (row) =>
    row.actions.map((action) => {
      const Special = { upload: UploadDialog, resubmit: ResubmitDialog }[action.kind as string];
      const { icon, shortcut } = LOOKS[action.id] ?? KINDS[action.kind];
      return {
        action,
        icon,
        label: action.label,
        shortcut: shortcut ?? (action.primary ? 'p' : undefined),
        isBusy: action.inputs.length === 0 && isBusy(row.id),
        run: () =>
          Special && !action.blocked
            ? openDialog(<Special action={action} row={row} />)
            : take(action, row.id, row.number),
      };
    });
}

/** The steps as commands, with `p` for the usual next one. */
export function commandsOf(steps: Step[]): Command[] {
  const next = steps.find(({ action }) => action.primary);
  if (!next || next.shortcut === 'p') return steps;
  return [...steps, { label: 'Next step', shortcut: 'p', unlisted: true, run: next.run }];
}
