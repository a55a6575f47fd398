import { ArrowDown, ArrowUp, Trash2 } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useId, useState } from 'react';
import { type Command, useCommands } from '../../commands/registry';
import { IconButton } from '../../kit/Button';
import { withValue } from '../../kit/json';
import { announce } from '../../kit/toast';
import { useFallbackFocus } from '../../kit/useFallbackFocus';
import { AddService } from './AddService';
import { useEditing } from './context';
import { LEVELS } from './findings';
import { FlagInput } from './inputs';
import { LOCAL_SOURCE, SETTINGS, type Stage, withoutStage, withStage, withStageAt } from './mapping';

interface Props {
  stages: Stage[];
  selected: Stage | undefined;
  onSelect: (index: number) => void;
}

/** The journey's services in order, and its settings. */
export function Sequence({ stages, selected, onSelect }: Props): ReactNode {
  const { mapping, change, isLocked, findings } = useEditing();
  const [list, setList] = useState<HTMLElement | null>(null);
  const id = useId();
  const position = selected ? stages.indexOf(selected) : 0;
  const within = (place: number): number => Math.max(0, Math.min(place, stages.length - 1));

  const step = (by: number): void => onSelect(stages[within(position + by)]?.index ?? 0);
  const move = (by: number): void => {
    if (!selected || isLocked || within(position + by) === position) return;
    onSelect(selected.index);
    change(withStageAt(mapping, selected.index, within(position + by)));
  };
  const remove = (): void => {
    if (!selected) return;
    const next = (stages[position + 1] ?? stages[position - 1])?.index ?? 0;
    change(withoutStage(mapping, selected));
    onSelect(next > selected.index ? next - 1 : next);
    announce(`${selected.name} was removed, with its triggers. Undo brings it back.`);
  };
  const edits: Command[] =
    isLocked || !selected
      ? []
      : [
          {
            label: 'Move this service earlier',
            icon: ArrowUp,
            shortcut: '[',
            repeats: true,
            run: () => move(-1),
          },
          {
            label: 'Move this service later',
            icon: ArrowDown,
            shortcut: ']',
            repeats: true,
            run: () => move(1),
          },
          { label: 'Remove this service', icon: Trash2, shortcut: 'x', run: remove },
        ];
  useCommands('Journey', [
    ...edits,
    ...(selected && !isLocked
      ? [
          {
            label: selected.isRequired ? 'Make this service optional' : 'Make this service required',
            shortcut: 'o',
            run: () => change(withValue(mapping, [...selected.path, 'required'], !selected.isRequired)),
          },
        ]
      : []),
    { label: 'Next service', shortcut: 'j', repeats: true, unlisted: true, run: () => step(1) },
    { label: 'Previous service', shortcut: 'k', repeats: true, unlisted: true, run: () => step(-1) },
  ]);
  useFallbackFocus(list);
  useEffect(() => void list?.children[position]?.scrollIntoView({ block: 'nearest' }), [list, position]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const steps: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      End: stages.length,
      Home: -stages.length,
    };
    const by = steps[event.key];
    if (by === undefined) return;
    event.preventDefault();
    (event.altKey ? move : step)(by);
  };

  return (
    <div className="editor-sequence">
      <div className="row editor-sequence-head">
        <h2>Services, in order</h2>
        <span className="push" />
        {edits.map(({ label, icon, shortcut, run }) => (
          <IconButton key={label} small label={label} icon={icon} shortcut={shortcut} onPress={run} />
        ))}
      </div>
      {selected && (
        <ol
          ref={setList}
          role="listbox"
          tabIndex={0}
          aria-label="Services, in order"
          aria-activedescendant={`${id}-${position}`}
          onKeyDown={onKeyDown}
        >
          {stages.map((stage, place) => {
            const worst = findings.find((finding) => finding.stage?.index === stage.index);
            const look = worst && LEVELS[worst.level];
            const traits = [
              !stage.isRequired && 'Optional',
              stage.source !== LOCAL_SOURCE && 'In another system',
            ];
            return (
              <li
                key={stage.index}
                id={`${id}-${place}`}
                role="option"
                aria-selected={stage === selected}
                onClick={() => onSelect(stage.index)}
              >
                <span aria-hidden className="count" data-count={place + 1} />
                <span className="editor-stage-name">
                  <span className="truncate">{stage.name}</span>
                  <span className="eyebrow">{traits.filter(Boolean).join(' · ')}</span>
                </span>
                {look && (
                  <look.icon role="img" aria-label={look.label} className="toned" data-tone={look.tone} />
                )}
              </li>
            );
          })}
        </ol>
      )}
      {!isLocked && (
        <AddService
          stages={stages}
          onAdd={(stage) => {
            change(withStage(mapping, stage));
            onSelect(stages.length);
          }}
        />
      )}
      <section className="stack editor-settings">
        <h2>For every service</h2>
        <FlagInput label="Hide it from the applicant’s list" path={[SETTINGS, 'hideFromUserList']} />
        <FlagInput
          label="Request action on the journey"
          hint="A service then makes no requests of its own."
          path={[SETTINGS, 'rfaOnParent']}
        />
      </section>
    </div>
  );
}
