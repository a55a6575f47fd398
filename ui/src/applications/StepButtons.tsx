import { ChevronDown, Ellipsis, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { MenuTrigger } from 'react-aria-components';
import { Button } from '../kit/Button';
import { Menu, MenuOption } from '../kit/Menu';
import type { Step } from './useSteps';

const isSeldom = ({ action: { kind, primary } }: Step): boolean =>
  !primary && (kind === 'repair' || kind === 'upload' || kind === 'release');

/** The everyday steps as buttons, the usual next one last, and the others in a menu. */
export function StepButtons({
  steps,
  label,
  small,
}: {
  steps: Step[];
  label: string;
  small?: boolean;
}): ReactNode {
  const seldom = steps.filter(isSeldom);
  const areRepairs = seldom.every(({ action }) => action.kind === 'repair');
  const shown = steps
    .filter((step) => !isSeldom(step))
    .toSorted((a, b) => +a.action.primary - +b.action.primary);
  return (
    <div className="row wrap push step-buttons" role="group" aria-label={label}>
      {seldom.length > 0 && (
        <MenuTrigger>
          <Button variant="quiet" small={small} icon={areRepairs ? Wrench : Ellipsis}>
            {areRepairs ? 'Repair' : 'More'}
            {areRepairs && <ChevronDown aria-hidden className="faint" />}
          </Button>
          <Menu placement="bottom end">
            {seldom.map(({ action, icon, shortcut, run }) => (
              <MenuOption
                key={action.id}
                label={action.label}
                icon={areRepairs ? undefined : icon}
                shortcut={shortcut}
                detail={action.blocked ?? action.hint ?? undefined}
                isDisabled={Boolean(action.blocked)}
                onAction={run}
              />
            ))}
          </Menu>
        </MenuTrigger>
      )}
      {shown.map(({ action, icon, shortcut, isBusy, run }) => (
        <Button
          key={action.primary ? 'primary' : action.id}
          variant={action.primary && !small ? 'primary' : 'plain'}
          small={small}
          icon={action.primary ? undefined : icon}
          shortcut={action.primary && !small ? shortcut : undefined}
          isPending={action.primary && isBusy}
          onPress={run}
        >
          {action.label}
        </Button>
      ))}
    </div>
  );
}
