import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { KINDS, useActions } from '../actions/useActions';
import type { Schema } from '../api/client';
import { useCommands } from '../commands/registry';
import { Button } from '../kit/Button';
import { FeeActions, feeJob } from './FeeActions';
import { useFee } from './queries';
import { FeeBadge } from './status';
import './fees.css';

interface Props {
  file: Schema<'FileView'>;
  /** Opens the Fees tab. While that is open there is none, and the buttons are left to it. */
  onOpen: (() => void) | undefined;
}

/** A file's fee in one line, once it has one. Its actions are in the palette whichever tab is open. */
export function FeeStrip({ file, onOpen }: Props): ReactNode {
  const fee = useFee(file.id).data;
  const { take } = useActions();
  const actions = fee ? [...fee.actions, ...fee.payments.flatMap((payment) => payment.actions)] : [];
  useCommands(
    file.number,
    actions.map((action) => ({
      label: action.label,
      icon: KINDS[action.kind].icon,
      shortcut: action.primary && !file.actions.some(({ primary }) => primary) ? 'p' : undefined,
      run: () => take(action, feeJob(action), file.number),
    })),
  );

  if (!fee || (fee.lines.length === 0 && fee.payments.length === 0)) return null;
  return (
    <div className="fee-strip row" role="group" aria-label="Fee">
      <span className="faint">Fee</span>
      {fee.lines.length > 0 && <FeeBadge {...fee} />}
      <span className="fee-strip-summary">{fee.summary}</span>
      {onOpen && (
        <>
          <FeeActions small actions={fee.actions.filter(({ primary }) => primary)} fileNumber={file.number} />
          <Button small variant="quiet" onPress={onOpen}>
            Show the fee <ChevronRight aria-hidden />
          </Button>
        </>
      )}
    </div>
  );
}
