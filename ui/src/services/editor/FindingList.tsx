import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '../../kit/Badge';
import { Button } from '../../kit/Button';
import { Empty } from '../../kit/states';
import { useEditing } from './context';
import { type Finding, LEVELS } from './findings';
import { TRIGGERS, without } from './mapping';

const STRAY_TRIGGER = new RegExp(`^\\$\\.${TRIGGERS}\\[(\\d+)\\]`);

/** Everything that the host finds, each with the way to its input. */
export function FindingList({ onShow }: { onShow: (finding: Finding) => void }): ReactNode {
  const { mapping, change, findings, isLocked } = useEditing();
  if (findings.length === 0)
    return (
      <Empty icon={CircleCheck} tone="green" title="No problems" text="The mapping is checked as you type." />
    );
  return (
    <ul className="service-view editor-findings" aria-label="Problems" tabIndex={0}>
      {findings.map((finding, index) => {
        const { level, stage, path, message } = finding;
        // A trigger of no service has no form to be mended in.
        const stray = stage || isLocked ? undefined : STRAY_TRIGGER.exec(path)?.[1];
        return (
          <li key={index}>
            <span>
              <Badge {...LEVELS[level]} />
            </span>
            {stage ? (
              <button type="button" className="text-link" onClick={() => onShow(finding)}>
                {stage.name}
              </button>
            ) : (
              <span className="code-word">{path.replace(/^\$\.?/, '')}</span>
            )}
            <span className="row prose">
              <span>
                {message}
                {stage && <span className="code-word">{path.replace(/^\$\.(\w+\[\d+\]\.)?/, '')}</span>}
              </span>
              {stray && (
                <Button small onPress={() => change(without(mapping, [TRIGGERS], Number(stray)))}>
                  Remove the trigger
                </Button>
              )}
            </span>
          </li>
        );
      })}
    </ul>
  );
}
