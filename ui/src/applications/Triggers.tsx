import { CircleCheck, CircleMinus, CircleParking, Copy, History } from 'lucide-react';
import { type ReactNode, useContext } from 'react';
import { api, body, type Schema } from '../api/client';
import { Badge, type Look } from '../kit/Badge';
import { Button } from '../kit/Button';
import { Loaded } from '../kit/states';
import { Table } from '../kit/Table';
import { useLongList } from '../kit/useLongList';
import { inWords } from '../kit/words';
import { FormContext, labelAt } from './labels';

export const RESULTS: Record<Schema<'TriggerResult'>, Look & { label: string }> = {
  APPLIED: { tone: 'green', icon: CircleCheck, label: 'Applied' },
  NO_MATCH: { tone: 'grey', icon: CircleMinus, label: 'No match' },
  DUPLICATE: { tone: 'grey', icon: Copy, label: 'Duplicate' },
  STALE: { tone: 'amber', icon: History, label: 'Stale' },
  PARKED: { tone: 'red', icon: CircleParking, label: 'Parked' },
};

/** What each of a journey's services has told it, and what came of that. */
export function Triggers({ id }: { id: string }): ReactNode {
  const fields = useContext(FormContext);
  const list = useLongList(['triggers', id], (query, signal) =>
    body(api.GET('/applications/{id}/triggers', { params: { path: { id }, query }, signal })),
  );
  return (
    <Loaded query={list} what="the triggers">
      {(triggers) => (
        <div className="records stack trigger-table">
          {triggers.length === 0 ? (
            <p className="records-empty">No service has reported to this journey yet.</p>
          ) : (
            <Table
              label="Triggers, oldest first"
              headings={['When', 'Service', 'Reported', 'Result', 'Why']}
              rows={triggers.map(({ at, childServiceCode, childState, result, reason }) => [
                <time dateTime={at.local}>{at.text}</time>,
                labelAt(fields, childServiceCode ?? ''),
                inWords(childState ?? ''),
                <Badge {...RESULTS[result]} />,
                <span className="soft prose">{reason}</span>,
              ])}
            />
          )}
          {list.more && (
            <Button isPending={list.more.isLoading} onPress={list.more.load}>
              Show more
            </Button>
          )}
        </div>
      )}
    </Loaded>
  );
}
