import { type ReactNode, useState } from 'react';
import { ApiError, type Schema } from '../api/client';
import { Radios, TextField } from '../kit/fields';
import { FormDialog } from '../kit/FormDialog';
import { recover, subtitleOf, type Target } from './commands';
import type { Row } from './status';

type Mode = Schema<'RecoveryMode'>;

const WAYS: { id: Mode; label: string; detail: string }[] = [
  {
    id: 'RETRY',
    label: 'Go on from where it stopped',
    detail: 'The step that stopped runs again, or its wait reopens. Steps that are done are not repeated.',
  },
  {
    id: 'INVOKE_AGAIN',
    label: 'Ask the other system again',
    detail:
      'A new request goes out with a new correlation id. The other system may do the work a second time.',
  },
  {
    id: 'LATEST_EXTRACTOR',
    label: 'Read the answer with the latest extractor',
    detail: 'The stored payload is read again by the integration’s newest version. No new request goes out.',
  },
  {
    id: 'GO_ON',
    label: 'Go on regardless',
    detail: 'The failed check is passed, or the files are left out. Later steps may lack what they need.',
  },
];

/** What a retry means for one exchange that timed out, where more can be said. */
function retryOf({ exchange, standing }: Row): { label: string; detail: string } | undefined {
  if (standing.hasLateNotification)
    return {
      label: 'Use the notification that came late',
      detail: 'It was stored, so the other system need not send it again.',
    };
  if (exchange.status === 'T' && exchange.correlationId)
    return {
      label: 'Wait again',
      detail: 'The wait reopens with the same correlation id and a new deadline.',
    };
  return undefined;
}

export function RecoverDialog(target: Target): ReactNode {
  const { rows } = target;
  const only = rows.length === 1 ? rows[0] : undefined;
  const ways = WAYS.flatMap((way) => {
    const fits = rows.filter(({ exchange }) => exchange.recoveryModes.includes(way.id)).length;
    const label = fits < rows.length ? `${way.label} (fits ${fits} of ${rows.length})` : way.label;
    return fits === 0 ? [] : [{ ...way, label, ...(only && way.id === 'RETRY' && retryOf(only)) }];
  });
  // Every other way has a cost, so none of them is chosen for the operator.
  const [mode, setMode] = useState(ways.find(({ id }) => id === 'RETRY')?.id ?? null);
  const [reason, setReason] = useState('');
  const submit = async (): Promise<void> => {
    if (!mode) throw new ApiError('Choose a way.', 422, 'mode');
    await recover(target, { mode, reason });
  };
  return (
    <FormDialog title="Recover" subtitle={subtitleOf(target)} submitLabel="Recover" onSubmit={submit}>
      {only && <p className="soft prose">{only.exchange.failure}</p>}
      <Radios
        label="How"
        name="mode"
        isRequired
        autoFocus
        choices={ways}
        value={mode}
        onChange={(id) => setMode(id as Mode)}
      />
      <TextField
        label="Reason"
        name="reason"
        rows={2}
        hint="Optional. It goes in the log."
        value={reason}
        onChange={setReason}
      />
    </FormDialog>
  );
}
