import type { FC } from 'hono/jsx';
import { get } from '../../../server/engine/transaction.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { may } from '../../../server/store/office/lookups.ts';
import { receiptsOn, supplierItemFor } from '../../../server/store/purchasing/lookups.ts';
import {
  approvePurchaseOrder,
  cancelPurchaseOrder,
  deletePurchaseOrder,
  reopenPurchaseOrder,
  sendPurchaseOrder,
  submitPurchaseOrder,
} from '../../../server/store/purchasing/order-commands.ts';
import { putAway } from '../../../server/store/purchasing/receipt-commands.ts';
import {
  awaitsApproval,
  awaitsDelivery,
  awaitsPutAway,
  hasLostApproval,
  isUnsent,
  outstandingOn,
  PURCHASE_LIFE_CYCLE,
  type PurchaseLine,
  type PurchaseOrder,
  purchaseNumber,
  RECEIPT_COUNTS,
  type Receipt,
  type PurchaseStatus as Status,
  totalOf,
  waitingOn,
} from '../../../server/store/purchasing/records.ts';
import { minimumWarnings, warningsOn } from '../../../server/store/purchasing/warnings.ts';
import { formatMoney, sum } from '../../../server/values/money.ts';
import { humanize, plural } from '../../../server/values/text.ts';
import { figureColumn } from '../../ui/columns.tsx';
import { Banner, Columns, FactsCard, LinkButton, NoteCard } from '../../ui/content.tsx';
import { DeleteButton, RecordButton, RecordDialog } from '../../ui/record-actions.tsx';
import { RecordLink, When } from '../../ui/records.tsx';
import { type Column, TableCard } from '../../ui/table.tsx';
import { action, type Page, thisRecord } from '../../web/page.ts';
import { useVisit } from '../../web/visit.ts';
import { variantColumn } from '../catalog/variant-columns.tsx';
import { RecordHistory, RecordLayout } from '../frame/record-layout.tsx';
import { StaffNotesCard } from '../frame/staff-notes.tsx';
import { expectedDay, PurchaseStatus, sentDay } from './purchase-list.tsx';

const PurchaseActions: FC<{ order: PurchaseOrder }> = ({ order }) => {
  const { state, store } = useVisit();
  const { id, status } = order;
  const can = (next: Status): boolean => PURCHASE_LIFE_CYCLE[status].includes(next);
  const supplier = get(state, 'suppliers', order.supplierId);
  const total = `${purchaseNumber(order)} to ${supplier.name} comes to ${formatMoney(totalOf(order))}.`;
  const terms = [total, ...minimumWarnings(state, order)].join(' ');

  return (
    <>
      {status === 'draft' && <DeleteButton noun="purchase order" name={purchaseNumber(order)} />}
      {can('cancelled') && (
        <RecordDialog
          action="cancel"
          look="danger"
          label="Cancel order"
          title="Cancel this purchase order?"
          confirm="Cancel purchase order"
        >
          <p>{total} A cancelled order cannot be opened again.</p>
        </RecordDialog>
      )}
      {can('draft') && (
        <RecordDialog action="reopen" label="Back to draft" title="Take it back to draft?" confirm="Make it a draft">
          <p>It will have to be submitted and approved again.</p>
        </RecordDialog>
      )}
      <LinkButton href={`/admin/purchase-orders/${id}/edit`} icon="pencil">
        Edit
      </LinkButton>
      {can('pending_approval') && order.lines.length > 0 && (
        <RecordButton action="submit" label="Submit for approval" />
      )}
      {awaitsApproval(order) && may(state, store.actor, 'purchasing.approve') && (
        <RecordDialog
          action="approve"
          look="primary"
          icon="check"
          label="Approve"
          title="Approve this order?"
          confirm="Approve order"
        >
          <p>{terms}</p>
        </RecordDialog>
      )}
      {can('sent') && (
        <RecordDialog
          action="send"
          look="primary"
          icon="send"
          label="Send"
          title="Send this order?"
          confirm="Send to supplier"
        >
          <p>
            {terms} It goes to {supplier.email}. This cannot be undone.
          </p>
        </RecordDialog>
      )}
      {awaitsDelivery(order) && !hasLostApproval(order) && may(state, store.actor, 'purchasing.receive') && (
        <LinkButton
          href={`/admin/purchase-orders/${id}/receive`}
          look={awaitsPutAway(order) ? undefined : 'primary'}
          icon="package-open"
        >
          Receive
        </LinkButton>
      )}
      {awaitsPutAway(order) && (
        <RecordDialog
          action="putAway"
          look="primary"
          icon="warehouse"
          label="Put away"
          title="Put the goods away?"
          confirm="Move into stock"
        >
          <p>
            {plural(sum(order.lines.map(waitingOn)), 'unit')} will go on hand at {labelOf(state, order.locationId)}.
            Damaged units go in as damaged, so they cannot be sold. Their receipts can then no longer be undone.
          </p>
        </RecordDialog>
      )}
    </>
  );
};

const Lines: FC<{ order: PurchaseOrder }> = ({ order }) => {
  const { state } = useVisit();
  const casePack = (line: PurchaseLine) => supplierItemFor(state, order.supplierId, line.variantId)?.casePack ?? '–';
  const progress: Column<PurchaseLine>[] = [
    ...RECEIPT_COUNTS.map((count) => figureColumn(humanize(count), (line: PurchaseLine) => line[count])),
    figureColumn('Outstanding', outstandingOn),
    figureColumn('To put away', waitingOn),
  ];
  return (
    <TableCard
      title="Lines"
      actions={<strong>Total {formatMoney(totalOf(order))}</strong>}
      rows={order.lines}
      empty="There are no lines yet. Edit the order to add some."
      columns={[
        variantColumn(state),
        figureColumn('Ordered', (line: PurchaseLine) => line.quantity),
        ...(isUnsent(order) || order.status === 'cancelled'
          ? [{ label: 'Case pack', numeric: true, cell: casePack }]
          : progress),
        figureColumn('Unit cost', (line: PurchaseLine) => line.unitCost, formatMoney),
        figureColumn('Amount', (line: PurchaseLine) => line.quantity * line.unitCost, formatMoney),
      ]}
    />
  );
};

const Receipts: FC<{ receipts: Receipt[]; orderId: string }> = ({ receipts, orderId }) => (
  <TableCard
    title="Receipts"
    actions={<a href={`/admin/ledger?recordId=${orderId}`}>Stock movements</a>}
    rows={receipts}
    columns={[
      {
        label: 'Delivery note',
        cell: ({ id, reference }) => <RecordLink id={id} label={reference || 'No number'} />,
      },
      { label: 'Booked', cell: ({ createdAt }) => <When at={createdAt} /> },
      ...RECEIPT_COUNTS.map((count) =>
        figureColumn(humanize(count), ({ lines }: Receipt) => sum(lines.map((line) => line[count]))),
      ),
    ]}
  />
);

export const purchasePage: Page = {
  path: '/admin/purchase-orders/:id',
  View({ state, id }) {
    const order = get(state, 'purchaseOrders', id);
    const supplier = get(state, 'suppliers', order.supplierId);
    const receipts = receiptsOn(state, id);
    return (
      <RecordLayout
        title={purchaseNumber(order)}
        badge={<PurchaseStatus order={order} />}
        subtitle={
          <>
            To <RecordLink id={supplier.id} />, raised on <When at={order.createdAt} />
          </>
        }
        actions={<PurchaseActions order={order} />}
      >
        {warningsOn(state, order).map((warning) => (
          <Banner tone="warning">{warning}</Banner>
        ))}
        <Lines order={order} />
        <Columns side={<RecordHistory />}>
          {receipts.length > 0 && <Receipts receipts={receipts} orderId={id} />}
          <NoteCard title="Message to the supplier" note={order.note} />
          <StaffNotesCard on={order} />
          <FactsCard
            title="Details"
            items={[
              ['Supplier', <RecordLink id={supplier.id} />],
              ['Minimum order', formatMoney(supplier.minimumOrder)],
              ['Payment terms', humanize(supplier.paymentTerms)],
              ['Deliver to', labelOf(state, order.locationId)],
              ['Sent on', sentDay(order)],
              [
                'Expected',
                isUnsent(order) ? `${plural(supplier.leadTimeDays, 'day')} after sending` : expectedDay(order),
              ],
              ['Approved by', order.approvedBy ? labelOf(state, order.approvedBy) : 'Nobody'],
            ]}
          />
        </Columns>
      </RecordLayout>
    );
  },
  actions: {
    submit: action(submitPurchaseOrder, thisRecord),
    approve: action(approvePurchaseOrder, thisRecord),
    reopen: action(reopenPurchaseOrder, thisRecord),
    send: action(sendPurchaseOrder, thisRecord),
    cancel: action(cancelPurchaseOrder, thisRecord),
    putAway: action(putAway, thisRecord),
    remove: action(deletePurchaseOrder, thisRecord, () => '/admin/purchase-orders'),
  },
};
