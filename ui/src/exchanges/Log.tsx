import { useQuery } from '@tanstack/react-query';
import {
  AlarmClockOff,
  ArrowDownLeft,
  ArrowUpRight,
  BellRing,
  CircleX,
  Download,
  Flag,
  Hourglass,
  type LucideIcon,
  MailWarning,
  MessageSquare,
  Play,
  RotateCw,
  TriangleAlert,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { api, body, type Schema } from '../api/client';
import { Timeline } from '../case/Timeline';
import { Loaded, type Tone } from '../kit/states';
import { PayloadView } from './PayloadView';

const ICONS: Record<Schema<'LogKind'>, LucideIcon> = {
  started: Play,
  sent: ArrowUpRight,
  answered: ArrowDownLeft,
  trouble: TriangleAlert,
  waiting: Hourglass,
  notified: BellRing,
  surplus: MailWarning,
  downloaded: Download,
  note: MessageSquare,
  failed: CircleX,
  timedOut: AlarmClockOff,
  recovered: RotateCw,
  completed: Flag,
};
const TONES: Partial<Record<Schema<'LogLevel'>, Tone>> = { warning: 'amber', error: 'red' };

export function Log({ exchange }: { exchange: Schema<'Exchange'> }): ReactNode {
  const { id, steps } = exchange;
  const query = useQuery({
    queryKey: ['exchange log', id],
    queryFn: ({ signal }) => body(api.GET('/exchanges/{id}/log', { params: { path: { id } }, signal })),
  });
  return (
    <Loaded query={query} what="the log">
      {(lines) => (
        <Timeline
          label="Log, latest first"
          entries={lines
            .map(({ at, atText, kind, level, message, reason, sender, step, attempt, payload }, index) => ({
              id: index,
              at: { local: at, text: atText },
              icon: ICONS[kind],
              tone: TONES[level],
              text: message,
              why: reason,
              facts: [sender, step != null && steps[step]?.label, attempt > 1 && `Attempt ${attempt}`],
              details: payload != null && (
                <PayloadView label="Payload" exchange={exchange} payload={payload} />
              ),
            }))
            .toReversed()}
        />
      )}
    </Loaded>
  );
}
