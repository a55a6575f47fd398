import { CircleCheck, CircleDashed, CircleSlash, CircleStop, CircleX, Clock } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import type { Schema } from '../api/client';
import type { Look } from '../kit/Badge';
import { applicationPath } from '../shell/routes';
import { STALLED } from './status';

const STATUSES: Record<Schema<'StageStatus'>, Look & { label: string }> = {
  NOT_STARTED: { tone: 'grey', icon: CircleDashed, label: 'Not started' },
  PROCESSING: { tone: 'amber', icon: Clock, label: 'Under way' },
  APPROVED: { tone: 'green', icon: CircleCheck, label: 'Approved' },
  REJECTED: { tone: 'red', icon: CircleX, label: 'Rejected' },
  NOT_APPLICABLE: { tone: 'grey', icon: CircleSlash, label: 'Not applicable' },
  STOPPED: { tone: 'red', icon: CircleStop, label: 'Stopped' },
};

/** A journey's services in order. Each that has started leads to its application. */
export function Stages({
  application: { stages, stalled },
}: {
  application: Schema<'Application'>;
}): ReactNode {
  const list = useRef<HTMLOListElement>(null);
  const reached = stages.findLastIndex(({ status }) => status !== 'NOT_STARTED');
  useEffect(() => {
    const stage = list.current?.children[reached] as HTMLElement | undefined;
    if (stage)
      list.current?.scrollTo({ left: stage.offsetLeft - (list.current.clientWidth - stage.clientWidth) / 2 });
  }, [reached]);

  return (
    <ol ref={list} className="stages" aria-label="Stages" tabIndex={0}>
      {stages.map(({ serviceCode, serviceName, status, required, applicationId }) => {
        const isCurrent = status === 'PROCESSING';
        const {
          tone,
          icon: Icon,
          label,
        } = isCurrent && stalled ? { ...STALLED, label: 'Stalled' } : STATUSES[status];
        return (
          <li
            key={serviceCode}
            data-tone={tone}
            aria-current={isCurrent ? 'step' : undefined}
            title={serviceName}
          >
            {applicationId ? (
              <a className="truncate" href={`#${applicationPath(applicationId)}`}>
                {serviceName}
              </a>
            ) : (
              <span className="truncate soft">{serviceName}</span>
            )}
            <span className="row toned">
              <Icon aria-hidden />
              <span className="truncate">
                {label}
                {!required && status !== 'NOT_APPLICABLE' && ' · Optional'}
              </span>
            </span>
          </li>
        );
      })}
    </ol>
  );
}
