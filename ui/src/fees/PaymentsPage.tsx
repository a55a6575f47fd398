import { ExternalLink, SearchX, Wallet } from 'lucide-react';
import type { ReactNode } from 'react';
import { KINDS, useActions } from '../actions/useActions';
import { api, body, type Schema } from '../api/client';
import { useSession } from '../api/queries';
import { useCommands } from '../commands/registry';
import { Button } from '../kit/Button';
import { Choices } from '../kit/Choices';
import { Key } from '../kit/Key';
import { Select } from '../kit/Select';
import { Empty, Loaded } from '../kit/states';
import { useStore } from '../kit/store';
import { announceFailure } from '../kit/toast';
import { useSettled } from '../kit/useSettled';
import { counted, dollars } from '../kit/words';
import { CHIP_LABELS, QuickSearch } from '../queue/frame';
import { DateCell, Grid, type GridColumn, NumberLink, TextCell } from '../queue/Grid';
import { usePagedList } from '../queue/usePagedList';
import { Holder, Unknown } from '../request/status';
import { PageHeader } from '../shell/PageHeader';
import { requestPath } from '../shell/routes';
import { feeJob } from './FeeActions';
import { paymentFilters, type Query, type Show } from './filters';
import { copyLink, Expiry, isDemoLink, PaymentBadge, PaymentLink } from './status';
import './fees.css';

type Row = Schema<'PaymentView'>;

const SHOWS: { id: Show; label: string; none: string }[] = [
  { id: 'unpaid', label: 'Unpaid', none: 'No payment is awaited' },
  { id: 'expiring', label: 'Expiring', none: 'No payment is about to expire' },
  { id: 'expired', label: 'Expired', none: 'No payment has expired' },
  { id: 'paid', label: 'Paid', none: 'Nothing has been paid yet' },
  { id: 'cancelled', label: 'Cancelled', none: 'No payment was cancelled' },
  { id: 'noLink', label: 'No link', none: 'Every payment got its link' },
  { id: 'all', label: 'All', none: 'No payments yet' },
];

const pathOf = (row: Row): string => requestPath(row.requestId, row.fileId, 'fees');
const cancelOf = (row: Row): Schema<'Action'> | undefined =>
  row.actions.find(({ kind }) => kind === 'cancelPayment');

const COLUMNS: GridColumn<Row>[] = [
  {
    id: 'number',
    label: 'ID Number',
    width: 146,
    grow: 1,
    cell: (row) => <NumberLink path={pathOf(row)}>{row.fileNumber}</NumberLink>,
  },
  { id: 'purpose', label: 'For', width: 136, grow: 1, cell: (row) => <TextCell>{row.purpose}</TextCell> },
  { id: 'state', label: 'State', width: 156, grow: 1, cell: (row) => <PaymentBadge {...row} /> },
  {
    id: 'assignee',
    label: 'Assigned To',
    width: 132,
    grow: 1,
    cell: (row) => <Holder assignee={row.assignee} />,
  },
  {
    id: 'amount',
    label: 'Amount',
    width: 84,
    alignEnd: true,
    cell: ({ amount }) => (amount ? <span className="numeric">{dollars(amount)}</span> : <Unknown />),
  },
  {
    id: 'received',
    label: 'Received',
    width: 84,
    alignEnd: true,
    cell: ({ received }) => received && <span className="numeric">{dollars(received)}</span>,
  },
  {
    id: 'expires',
    label: 'Pay By',
    width: 104,
    cell: (row) => <DateCell day={row.expires} />,
  },
  { id: 'expiry', label: 'Business Days', width: 116, cell: (row) => <Expiry payment={row} unit="day" /> },
  {
    id: 'link',
    label: 'Link',
    width: 104,
    cell: ({ link, offline }) =>
      link ? <PaymentLink link={link} isInGrid /> : offline && <span className="faint">Offline</span>,
  },
];

export function PaymentsPage(): ReactNode {
  const { me, chips } = useSession();
  const chosen = useStore(paymentFilters);
  const change = (changes: Partial<typeof chosen>): void => paymentFilters.set({ ...chosen, ...changes });
  const actions = useActions();
  const chip = [chosen.chip, 'all' as const, 'team' as const].find((each) => each && chips.includes(each));
  const query: Query = { show: chosen.show, chip, search: useSettled(chosen.search.trim() || undefined) };
  const { list, page, error } = usePagedList<Schema<'PaymentPage'>>({
    key: JSON.stringify(['payments', me.id, query]),
    fetchPage: (range, signal) =>
      body(api.GET('/api/payments', { params: { query: { ...query, ...range } }, signal })),
    idOf: (row) => row.id,
  });

  const cancel = (row: Row | undefined): void => {
    const action = row && cancelOf(row);
    if (action) actions.take(action, feeJob(action), row.fileNumber);
    else if (row) announceFailure(`You cannot cancel this payment of ${row.fileNumber}.`);
  };
  const link = list.selected?.link;
  useCommands('List', [
    {
      icon: KINDS.cancelPayment.icon,
      label: 'Cancel the selected payment',
      shortcut: 'x',
      run: () => cancel(list.selected),
    },
    ...(link
      ? [
          {
            label: isDemoLink(link) ? 'Open the pay page' : 'Copy the payment link',
            icon: ExternalLink,
            shortcut: 'l',
            run: () => (isDemoLink(link) ? location.assign(link) : copyLink(link)),
          },
        ]
      : []),
  ]);
  const cancelColumn: GridColumn<Row> = {
    id: 'action',
    label: 'Action',
    hideLabel: true,
    width: 72,
    alignEnd: true,
    cell: (row) =>
      cancelOf(row) && (
        <span className="row-action">
          <Button
            small
            excludeFromTabOrder
            preventFocusOnPress
            aria-label={`Cancel the payment of ${row.fileNumber}`}
            onPress={() => cancel(row)}
          >
            Cancel
          </Button>
        </span>
      ),
  };

  const nothing = query.search ? (
    <Empty icon={SearchX} title="No payments match" text="Try fewer words, or look in all payments.">
      <Button onPress={() => change({ search: '' })}>Clear search</Button>
    </Empty>
  ) : (
    <Empty
      icon={Wallet}
      title={SHOWS.find(({ id }) => id === chosen.show)?.none ?? ''}
      text="A payment starts when a file with an approved fee is put On Hold, or has a balance owing at Response."
    />
  );
  return (
    <>
      <PageHeader
        title="Payments"
        count={page && `${page.capped ? 'The first ' : ''}${counted(page.total, 'payment')}`}
      />
      <div className="page-tools row wrap">
        <Choices
          label="Which payments"
          choices={SHOWS}
          value={chosen.show}
          onChange={(show) => change({ show })}
        />
        <QuickSearch
          value={chosen.search}
          placeholder="Search number, name…"
          onChange={(search) => change({ search })}
          grid={list.element}
        />
        <div className="inline-field push">
          <Select
            label="Whose"
            choices={chips.map((id) => ({ id, label: CHIP_LABELS[id] }))}
            value={chip ?? null}
            onChange={(id) => change({ chip: id as Schema<'Chip'> })}
          />
        </div>
      </div>
      <Loaded query={{ data: page, error }} what="payments">
        {({ total }) =>
          total === 0 ? (
            nothing
          ) : (
            <Grid
              label="Payments"
              list={list}
              columns={[...COLUMNS, cancelColumn]}
              pathOf={pathOf}
              preview={preview}
            />
          )
        }
      </Loaded>
    </>
  );
}

function preview(row: Row, isSelected: boolean): ReactNode {
  const keys = [row.link && ['l', 'Link'], cancelOf(row) && ['x', 'Cancel'], ['Enter', 'Open']];
  return (
    <>
      <strong>{row.fileNumber}</strong>
      <span className="soft truncate">
        {[`Started ${row.started.text}`, row.note].filter(Boolean).join(' · ')}
      </span>
      <span className="push" />
      {isSelected &&
        keys.map(
          (key) =>
            key && (
              <span key={key[0]} className="key-hint">
                <Key shortcut={key[0] ?? ''} /> {key[1]}
              </span>
            ),
        )}
    </>
  );
}
