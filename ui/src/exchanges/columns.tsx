import { Siren } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schema } from '../api/client';
import { partsOf } from '../kit/words';
import { type GridColumn, NumberLink, RowAction, TextCell } from '../queue/Grid';
import { exchangePath } from '../shell/routes';
import { changeFilters, type Filters } from './filters';
import { offersFor } from './offers';
import { type Row, StatusBadge } from './status';

function When({ at }: { at: Schema<'Moment'> | null | undefined }): ReactNode {
  return (
    at && (
      <time className="grid-date" dateTime={at.local} title={at.text}>
        {partsOf(at).monthAndDay} {partsOf(at).time}
      </time>
    )
  );
}

/** The host orders one status by the time in it, and all of them by their start. */
export function columnsFor({ status, reverse }: Filters): GridColumn<Row>[] {
  const order = (isRising: boolean): Pick<GridColumn<Row>, 'sorted' | 'onSort'> => ({
    sorted: isRising === !reverse ? 'ascending' : 'descending',
    onSort: () => changeFilters({ reverse: !reverse || undefined }),
  });
  return [
    {
      id: 'number',
      label: 'Number',
      width: 104,
      cell: ({ exchange: { id, number, alert } }) => (
        <>
          <NumberLink path={exchangePath(id)}>{number}</NumberLink>
          {alert && <Siren role="img" aria-label="In Attention" className="watch-mark" />}
        </>
      ),
    },
    {
      id: 'integration',
      label: 'Integration',
      width: 110,
      grow: 1,
      cell: ({ exchange }) => <TextCell>{exchange.description}</TextCell>,
    },
    {
      id: 'status',
      label: 'Status',
      width: 112,
      cell: ({ exchange }) => <StatusBadge status={exchange.status} />,
    },
    {
      id: 'standing',
      label: 'Where it stands',
      width: 170,
      grow: 2.4,
      cell: ({ standing }) => <TextCell>{standing.waitingFor}</TextCell>,
    },
    {
      id: 'waited',
      label: status === 'C' ? 'Ended' : 'Waited',
      width: 104,
      alignEnd: true,
      ...(status && order(status === 'C')),
      cell: ({ exchange, standing: { waited } }) => (
        <TextCell>{exchange.status !== 'C' ? waited : status && `${waited} ago`}</TextCell>
      ),
    },
    {
      id: 'deadline',
      label: 'Times out',
      width: 100,
      alignEnd: true,
      cell: ({ standing }) => <When at={standing.deadline} />,
    },
    {
      id: 'created',
      label: 'Started',
      width: 100,
      alignEnd: true,
      ...(!status && order(false)),
      cell: ({ standing }) => <When at={standing.created} />,
    },
    {
      id: 'action',
      label: 'Next step',
      hideLabel: true,
      width: 88,
      alignEnd: true,
      cell(row) {
        const [usual] = offersFor(row);
        return (
          usual && (
            <RowAction label={`${usual.label} ${row.exchange.number}`} onPress={usual.run}>
              {usual.verb ?? usual.label}
            </RowAction>
          )
        );
      },
    },
  ];
}
