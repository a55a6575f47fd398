import { ChevronDown, Shuffle } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { MenuTrigger } from 'react-aria-components';
import { verbOf } from '../actions/send';
import { KINDS, useActions } from '../actions/useActions';
import type { Schema } from '../api/client';
import { useReference } from '../api/queries';
import { type Command, useCommands } from '../commands/registry';
import { Button } from '../kit/Button';
import { Menu, MenuOption } from '../kit/Menu';
import { useFallbackFocus } from '../kit/useFallbackFocus';
import { capitalised, counted, partsOf } from '../kit/words';
import { Holder, STAGES, StateBadge } from '../request/status';
import { Dates } from './Dates';

type Action = Schema<'Action'>;
type File = Schema<'FileView'>;

const isAboutHolder = ({ kind }: Action): boolean =>
  kind === 'claim' || kind === 'release' || kind === 'assign';
const sideOf = ({ preset }: Action): Schema<'Side'> => (preset.side === 'ministry' ? 'ministry' : 'iao');
const busyKey = (file: File, action: Action): string => `${file.id} ${action.id}`;

/** The key of an action. Where both sides offer the same kind, it goes to the first. */
function shortcutOf(file: File, action: Action): string | undefined {
  const isFirst = file.actions.find(({ kind }) => kind === action.kind) === action;
  return (isFirst ? KINDS[action.kind].shortcut : undefined) ?? (action.primary ? 'p' : undefined);
}

/** Where one file stands, who holds it, and everything that this person may do to it. */
export function FilePanel({ file }: { file: File }): ReactNode {
  const actions = useActions();
  const [panel, setPanel] = useState<HTMLElement | null>(null);
  const [isMenuOpen, setMenuOpen] = useState(false);
  const take = (action: Action): void => actions.take(action, busyKey(file, action), file.number);

  const moves = file.actions.filter(({ kind }) => kind === 'changeState');
  const steps = file.actions.filter(
    (action) => !isAboutHolder(action) && (action.primary || action.kind !== 'changeState'),
  );
  const primary = file.actions.find((action) => action.primary);
  const commands: Command[] = file.actions.map((action) => ({
    label: verbOf(action),
    icon: KINDS[action.kind].icon,
    shortcut: shortcutOf(file, action),
    run: () => take(action),
  }));
  if (primary) commands.push({ label: 'Next step', shortcut: 'p', unlisted: true, run: () => take(primary) });
  if (moves.length > 0)
    commands.push({ label: 'Change state', shortcut: 's', unlisted: true, run: () => setMenuOpen(true) });
  useCommands(file.number, commands);

  useFallbackFocus(panel);

  return (
    <section ref={setPanel} className="file" tabIndex={-1} aria-label={`File ${file.number}`}>
      <div className="file-top row wrap">
        <span className="file-state" role="status" aria-label="State">
          <StateBadge {...file} />
        </span>
        <span className="faint file-since truncate" title={file.stateSince.text}>
          since {partsOf(file.stateSince).day}
        </span>
        <div className="row wrap push" role="group" aria-label="Actions">
          {steps
            .filter((action) => !action.primary)
            .map((action) => (
              <ActionButton key={action.id} file={file} action={action} />
            ))}
          {moves.length > 0 && (
            <MenuTrigger isOpen={isMenuOpen} onOpenChange={setMenuOpen}>
              <Button icon={Shuffle}>
                Change state <ChevronDown aria-hidden className="faint" />
              </Button>
              <StateMenu moves={moves} onTake={take} />
            </MenuTrigger>
          )}
          {steps
            .filter((action) => action.primary)
            .map((action) => (
              <ActionButton key="primary" file={file} action={action} />
            ))}
        </div>
      </div>
      <Dates file={file} />
      <div className="file-holders">
        <Side file={file} side="iao" label={file.ministry ? 'IAO' : 'Intake'} assignee={file.iaoAssignee} />
        {file.ministry && (
          <Side file={file} side="ministry" label={file.ministry.label} assignee={file.ministryAssignee} />
        )}
      </div>
      <Facts file={file} />
    </section>
  );
}

function ActionButton({ file, action }: { file: File; action: Action }): ReactNode {
  const { take, isBusy } = useActions();
  const key = busyKey(file, action);
  const small = isAboutHolder(action);
  // Beside its holder an action needs no "for ministry", but read out of place it does.
  const text = small ? action.label.split(' ')[0] : verbOf(action);
  return (
    <Button
      variant={action.primary ? 'primary' : action.kind === 'claim' ? 'plain' : 'quiet'}
      small={small}
      icon={small || action.primary ? undefined : KINDS[action.kind].icon}
      aria-label={verbOf(action)}
      shortcut={action.primary ? shortcutOf(file, action) : undefined}
      isPending={isBusy(key)}
      onPress={() => take(action, key, file.number)}
    >
      {text}
    </Button>
  );
}

function StateMenu({ moves, onTake }: { moves: Action[]; onTake: (action: Action) => void }): ReactNode {
  const { states } = useReference();
  const iconOf = (move: Action) =>
    STAGES[states.find(({ name }) => name === move.label)?.stage ?? 'other'].icon;
  return (
    <Menu placement="bottom end" autoFocus="first">
      {moves.map((move) => (
        <MenuOption
          key={move.id}
          id={move.id}
          label={move.label}
          icon={iconOf(move)}
          detail={move.blocked ?? undefined}
          isDisabled={Boolean(move.blocked)}
          onAction={() => onTake(move)}
        />
      ))}
    </Menu>
  );
}

interface SideProps {
  file: File;
  side: Schema<'Side'>;
  label: string;
  assignee: Schema<'Assignee'> | null | undefined;
}

function Side({ file, side, label, assignee }: SideProps): ReactNode {
  const own = file.actions.filter((action) => isAboutHolder(action) && sideOf(action) === side);
  const team = side === 'iao' && assignee?.personId && file.ministry ? assignee.group : null;
  return (
    <div
      className="file-side row"
      role="group"
      aria-label={side === 'iao' ? 'IAO assignee' : 'Ministry assignee'}
    >
      <div className="file-figure">
        <span className="eyebrow truncate">{team ? `${label} · ${team}` : label}</span>
        {assignee ? <Holder assignee={assignee} /> : <span className="faint">Not asked for records yet</span>}
      </div>
      <span className="push" />
      {/* Claim and Release share a key, so that the focus stays as one becomes the other. */}
      {own.map((action) => (
        <ActionButton key={action.kind === 'assign' ? 'assign' : 'hold'} file={file} action={action} />
      ))}
    </div>
  );
}

function Facts({ file: { facts, extensions } }: { file: File }): ReactNode {
  const all = [
    ...facts,
    ...extensions.map(({ reason, days, status, on }) => ({
      label: 'Extension',
      value: `${counted(days, 'business day')}, ${reason}. ${capitalised(status)}, ${on.text}`,
    })),
  ];
  if (all.length === 0) return null;
  return (
    <dl className="file-facts">
      {all.map(({ label, value }, index) => (
        <div key={index}>
          <dt className="faint">{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
