import type { FC } from 'hono/jsx';
import { get } from '../../../server/engine/transaction.ts';
import { labelOf } from '../../../server/store/labels.ts';
import type { Order } from '../../../server/store/orders/records.ts';
import { completePayment, deletePayment, failPayment, refundPayment } from '../../../server/store/payments/commands.ts';
import { balanceOf, refundableOf, refundsOf } from '../../../server/store/payments/lookups.ts';
import type { Payment } from '../../../server/store/payments/records.ts';
import { sharesOf, unitValues } from '../../../server/store/payments/shares.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { humanize } from '../../../server/values/text.ts';
import { Banner, Columns, FactsCard, Figures } from '../../ui/content.tsx';
import { MoneyField, TextField } from '../../ui/fields.tsx';
import { DeleteButton, RecordDialog } from '../../ui/record-actions.tsx';
import { RecordLink, When } from '../../ui/records.tsx';
import { TableCard } from '../../ui/table.tsx';
import { action, type Page, thisRecord } from '../../web/page.ts';
import { RecordHistory, RecordLayout } from '../frame/record-layout.tsx';
import { OrderCard } from '../orders/for-order.tsx';
import { REFUND_COLUMNS } from './refund-list.tsx';
import { SettleDialogs } from './settle-dialogs.tsx';

const SharesCard: FC<{ order: Order }> = ({ order }) => (
  <TableCard
    title="The order's balance, by item"
    hint={`What the customer paid after discounts and with tax. Shipping was ${formatMoney(order.shipping)} on top.`}
    label="Paid by item"
    rows={sharesOf(order)}
    columns={[
      { label: 'Item', cell: ({ variantId, title }) => <RecordLink id={variantId} label={title} /> },
      { label: 'Price', numeric: true, cell: (line) => `${line.quantity} × ${formatMoney(line.unitPrice)}` },
      { label: 'Discount', numeric: true, cell: ({ discount }) => (discount ? formatMoney(-discount) : '–') },
      { label: 'Tax', numeric: true, cell: ({ tax }) => formatMoney(tax) },
      { label: 'Paid', numeric: true, cell: ({ paid }) => formatMoney(paid) },
      {
        label: 'Per unit',
        numeric: true,
        cell: (line) => unitValues(line).map(({ units, each }) => <div>{`${units} at ${formatMoney(each)}`}</div>),
      },
    ]}
  />
);

const PendingActions: FC<{ payment: Payment; name: string }> = ({ payment: { amount }, name }) => (
  <>
    <DeleteButton noun="payment" name={name} />
    <SettleDialogs
      noun="payment"
      ifFailed={`${formatMoney(amount)} is outstanding again.`}
      ifCompleted={`${formatMoney(amount)} will count as paid. This cannot be undone.`}
    />
  </>
);

const RefundDialog: FC<{ payment: Payment; owed: number }> = ({ payment, owed }) => (
  <RecordDialog
    action="refund"
    look="primary"
    icon="undo-2"
    label="Refund"
    title="Refund this payment"
    confirm="Send refund"
  >
    {owed > 0 && <p>The customer is owed {formatMoney(owed)} on this order.</p>}
    <MoneyField
      name="amount"
      label="Amount"
      hint={`Up to ${formatMoney(refundableOf(payment))}. A refund cannot be taken back.`}
    />
    <TextField name="note" label="Note (optional)" hint="What it is for. Only staff see this." />
  </RecordDialog>
);

export const paymentPage: Page = {
  path: '/admin/payments/:id',
  View({ state, id }) {
    const payment = get(state, 'payments', id);
    const { status, amount, refunded, method, reference } = payment;
    const order = get(state, 'orders', payment.orderId);
    const { toRefund } = balanceOf(state, order);
    const actions = (
      <>
        {status === 'pending' && <PendingActions payment={payment} name={labelOf(state, id)} />}
        {refundableOf(payment) > 0 && <RefundDialog payment={payment} owed={toRefund} />}
      </>
    );
    const side = (
      <>
        <FactsCard
          title="Details"
          items={[
            ['Method', humanize(method)],
            ['Reference', reference || '–'],
            ['Recorded', <When at={payment.createdAt} />],
          ]}
        />
        <OrderCard order={order} />
        <RecordHistory />
      </>
    );
    return (
      <RecordLayout title={`Payment of ${labelOf(state, id)}`} status={status} actions={actions}>
        {order.status === 'cancelled' && refundableOf(payment) > 0 && (
          <Banner tone="warning">The order is cancelled, and this payment is not fully refunded.</Banner>
        )}
        {order.status !== 'cancelled' && toRefund > 0 && (
          <Banner tone="warning">
            The customer paid more than the order's total, and is owed {formatMoney(toRefund)}.
          </Banner>
        )}
        <Figures
          items={[
            { label: 'Amount', value: formatMoney(amount), note: `Of the order's ${formatMoney(order.total)}` },
            { label: 'Refunded', value: formatMoney(refunded), note: 'Pending refunds included' },
            {
              label: 'Left to refund',
              value: formatMoney(refundableOf(payment)),
              note: status === 'completed' ? undefined : 'It is not completed',
            },
          ]}
        />
        <Columns side={side}>
          <TableCard
            title="Refunds"
            rows={refundsOf(state, id)}
            columns={REFUND_COLUMNS}
            empty="Nothing is refunded."
          />
          <SharesCard order={order} />
        </Columns>
      </RecordLayout>
    );
  },
  actions: {
    complete: action(completePayment, thisRecord),
    fail: action(failPayment, thisRecord),
    refund: action(refundPayment, (form, { id }) => ({ id, amount: form.amount('amount'), note: form.text('note') })),
    remove: action(deletePayment, thisRecord, () => '/admin/payments'),
  },
};
