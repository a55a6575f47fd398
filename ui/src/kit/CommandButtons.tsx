import type { ReactNode } from 'react';
import type { Command } from '../commands/registry';
import { Button } from './Button';
import './list.css';

/** A command whose button has a shorter label than its line in the palette. */
export interface Offer extends Command {
  verb?: string;
}

/** The first is the usual next step, and is drawn last. `small` suits a row of a list. */
export function CommandButtons({ offers, small }: { offers: Offer[]; small?: boolean }): ReactNode {
  const [usual, ...others] = offers;
  return (
    <div className="row row-buttons push">
      {others.toReversed().map(({ label, verb, icon, run }) => (
        <Button key={label} variant="quiet" small={small} icon={icon} onPress={run}>
          {verb ?? label}
        </Button>
      ))}
      {usual && (
        <Button
          variant={small ? 'plain' : 'primary'}
          small={small}
          icon={usual.icon}
          shortcut={small ? undefined : usual.shortcut}
          onPress={usual.run}
        >
          {usual.verb ?? usual.label}
        </Button>
      )}
    </div>
  );
}
