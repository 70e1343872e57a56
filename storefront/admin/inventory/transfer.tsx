import type { FC } from 'hono/jsx';
import type { rows } from '../../../server/engine/table.ts';
import { get } from '../../../server/engine/transaction.ts';
import { levelAt, spareIn } from '../../../server/store/inventory/lookups.ts';
import { skuOf } from '../../../server/store/inventory/queries.ts';
import {
  availableIn,
  dueOn,
  isUnderWay,
  TRANSFER_LIFE_CYCLE,
  type Transfer,
  type TransferLine,
} from '../../../server/store/inventory/records.ts';
import { cancelTransfer, receiveTransfer, sendTransfer } from '../../../server/store/inventory/transfer-commands.ts';
import { labelOf } from '../../../server/store/labels.ts';
import type { State } from '../../../server/store/state.ts';
import { listOf } from '../../../server/values/text.ts';
import { unitsColumn } from '../../ui/columns.tsx';
import { Banner, Columns, FactsCard, LinkButton } from '../../ui/content.tsx';
import { RecordDialog } from '../../ui/record-actions.tsx';
import { RecordCell, When } from '../../ui/records.tsx';
import { type Column, Table, TableCard } from '../../ui/table.tsx';
import { action, type Page, thisRecord } from '../../web/page.ts';
import { RecordHistory, RecordLayout } from '../frame/record-layout.tsx';
import { StaffNotesCard } from '../frame/staff-notes.tsx';
import { StockMovements } from './ledger.tsx';
import { transferPath } from './transfer-form.tsx';

const TransferActions: FC<{ state: State; transfer: Transfer }> = ({ state, transfer }) => {
  const { id, status, lines } = transfer;
  const [origin, destination] = [labelOf(state, transfer.originId), labelOf(state, transfer.destinationId)];
  const entry = (field: string, label: string): Column<TransferLine> =>
    unitsColumn(
      label,
      (line) => `lines.${lines.indexOf(line)}.${field}`,
      (line) => skuOf(state, line) || labelOf(state, line.variantId),
    );
  return (
    <>
      {TRANSFER_LIFE_CYCLE[status].includes('cancelled') && (
        <RecordDialog
          action="cancel"
          look="danger"
          label="Cancel transfer"
          title="Cancel this transfer?"
          confirm="Yes, cancel it"
        >
          <p>{status === 'draft' ? 'No stock has moved.' : `Its units go back into stock at ${origin}.`}</p>
        </RecordDialog>
      )}
      {status === 'draft' && (
        <>
          <LinkButton href={`${transferPath(id)}/edit`} icon="pencil">
            Edit
          </LinkButton>
          <RecordDialog
            action="send"
            look="primary"
            icon="truck"
            label="Send"
            title="Send this transfer?"
            confirm="Send transfer"
          >
            <p>
              Its units leave {origin} now, and are incoming at {destination} until they are received.
            </p>
          </RecordDialog>
        </>
      )}
      {isUnderWay(transfer) && (
        <RecordDialog
          action="receive"
          look="primary"
          icon="package-check"
          label="Receive"
          title={`Receive at ${destination}`}
          confirm="Receive units"
        >
          <p class="subdued">Enter only what is new. It is added to what was booked before.</p>
          <Table
            label="Units to receive"
            rows={lines.filter((line) => dueOn(line) > 0)}
            columns={[
              { label: 'Variant', cell: (line) => labelOf(state, line.variantId) },
              { label: 'Due', numeric: true, cell: dueOn },
              entry('received', 'Arrived'),
              entry('lost', 'Lost'),
            ]}
          />
        </RecordDialog>
      )}
    </>
  );
};

export const transferPage: Page = {
  path: '/admin/transfers/:id',
  View({ state, id }) {
    const transfer = get(state, 'transfers', id);
    const { status, lines, originId, destinationId } = transfer;
    const rows = lines.map((line) => ({ ...line, origin: levelAt(state, line.variantId, originId) }));
    type Row = (typeof rows)[number];
    const figure = (label: string, cell: (row: Row) => number | undefined): Column<Row> => ({
      label,
      numeric: true,
      cell,
    });
    const figures =
      status === 'draft'
        ? [
            figure('Available', ({ origin }) => origin && availableIn(origin)),
            figure('Safety stock', ({ origin }) => origin?.safetyStock),
          ]
        : [figure('Received', (row) => row.received), figure('Lost', (row) => row.lost)];
    const tight = rows.filter(
      ({ origin, quantity }) => status === 'draft' && quantity > (origin ? spareIn(origin) : 0),
    );
    const side = (
      <>
        <FactsCard
          title="Details"
          items={[
            ['From', labelOf(state, originId)],
            ['To', labelOf(state, destinationId)],
            ['Created', <When at={transfer.createdAt} />],
          ]}
        />
        <StaffNotesCard on={transfer} />
        <RecordHistory />
      </>
    );
    return (
      <RecordLayout
        title={labelOf(state, id)}
        status={status}
        actions={<TransferActions state={state} transfer={transfer} />}
      >
        {tight.length > 0 && (
          <Banner tone="warning">
            {labelOf(state, originId)} cannot spare this many of{' '}
            {listOf(tight.map((row) => labelOf(state, row.variantId)))}.
          </Banner>
        )}
        <Columns side={side}>
          <TableCard
            title="Lines"
            hint={status === 'draft' && `With the stock at ${labelOf(state, originId)}`}
            rows={rows}
            columns={[
              { label: 'Variant', cell: (row) => <RecordCell id={row.variantId} detail={skuOf(state, row)} /> },
              figure('Units', (row) => row.quantity),
              ...figures,
            ]}
          />
          <StockMovements />
        </Columns>
      </RecordLayout>
    );
  },
  actions: {
    send: action(sendTransfer, thisRecord),
    cancel: action(cancelTransfer, thisRecord),
    receive: action(receiveTransfer, (form, { state, id }) => ({
      id,
      lines: get(state, 'transfers', id).lines.map(({ variantId }, index) => ({
        variantId,
        received: form.units(`lines.${index}.received`),
        lost: form.units(`lines.${index}.lost`),
      })),
    })),
  },
};
