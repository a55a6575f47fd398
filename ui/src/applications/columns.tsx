import { CornerDownRight, FileText, Route } from 'lucide-react';
import type { Schema } from '../api/client';
import { partsOf } from '../kit/words';
import { type GridColumn, NumberLink, TextCell } from '../queue/Grid';
import { applicationPath } from '../shell/routes';
import { ApplicationState, HeldBy } from './status';

export const COLUMNS: GridColumn<Schema<'ApplicationRow'>>[] = [
  {
    id: 'number',
    label: 'Number',
    width: 142,
    cell: ({ id, number }) => <NumberLink path={applicationPath(id)}>{number}</NumberLink>,
  },
  {
    id: 'service',
    label: 'Service',
    width: 140,
    grow: 1.4,
    cell: ({ serviceName, isJourney, parentNumber }) => (
      <>
        {isJourney && <Route role="img" aria-label="Journey" className="faint" />}
        {parentNumber && <CornerDownRight role="img" aria-label="Part of a journey" className="faint" />}
        {!isJourney && !parentNumber && <FileText aria-hidden className="faint" />}
        <TextCell>{serviceName}</TextCell>
      </>
    ),
  },
  {
    id: 'applicant',
    label: 'Applicant',
    width: 110,
    grow: 1.1,
    cell: (row) => <TextCell>{row.applicant}</TextCell>,
  },
  { id: 'state', label: 'State', width: 150, grow: 1.7, cell: (row) => <ApplicationState row={row} /> },
  { id: 'holder', label: 'With', width: 120, grow: 1.1, cell: (row) => <HeldBy row={row} /> },
  {
    id: 'waited',
    label: 'Waited',
    width: 92,
    alignEnd: true,
    cell: (row) => <TextCell>{row.waited}</TextCell>,
  },
  {
    id: 'created',
    label: 'Submitted',
    width: 100,
    alignEnd: true,
    cell: ({ created }) => (
      <time className="grid-date" dateTime={created.local}>
        {partsOf(created).day}
      </time>
    ),
  },
];
