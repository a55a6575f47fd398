import type { ReactNode } from 'react';
import { KINDS, useActions } from '../actions/useActions';
import type { Schema } from '../api/client';
import { Button } from '../kit/Button';

interface Props {
  actions: Schema<'Action'>[];
  fileNumber: string;
  small?: boolean;
}

export const feeJob = ({ path, id }: Schema<'Action'>): string => `${path} ${id}`;

/** A button for each action on a fee or a payment, with the usual next step last. */
export function FeeActions({ actions, fileNumber, small }: Props): ReactNode {
  const { take, isBusy } = useActions();
  return actions
    .toSorted((a, b) => Number(a.primary) - Number(b.primary))
    .map((action) => (
      <Button
        key={action.id}
        small={small}
        variant={action.primary ? 'primary' : 'plain'}
        icon={KINDS[action.kind].icon}
        isPending={isBusy(feeJob(action))}
        onPress={() => take(action, feeJob(action), fileNumber)}
      >
        {action.label}
      </Button>
    ));
}
