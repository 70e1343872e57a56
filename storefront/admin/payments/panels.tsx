import type { FC } from 'hono/jsx';
import type { Order } from '../../../server/store/orders/records.ts';
import { balanceOf, paymentsOf, refundableOf } from '../../../server/store/payments/lookups.ts';
import { searchRefunds } from '../../../server/store/payments/queries.ts';
import { sharesOf, unitValues } from '../../../server/store/payments/shares.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { LinkButton } from '../../ui/content.tsx';
import { RecordLink } from '../../ui/records.tsx';
import { TableCard } from '../../ui/table.tsx';
import { useVisit } from '../../web/visit.ts';
import { PAYMENT_COLUMNS, REFUND_COLUMNS } from './columns.tsx';

/** An order's payments, and its refunds if it has any. */
export const PaymentsPanel: FC<{ order: Order; readOnly?: boolean }> = ({ order, readOnly }) => {
  const { state } = useVisit();
  const { paid, pending, refunded, outstanding } = balanceOf(state, order);
  const refunds = searchRefunds(state, { orderId: order.id });
  const sums = [
    `${formatMoney(paid)} paid`,
    pending > 0 && `${formatMoney(pending)} pending`,
    refunded > 0 && `${formatMoney(refunded)} refunded`,
    `${formatMoney(outstanding)} outstanding`,
  ];
  const record = outstanding > 0 && !readOnly && (
    <LinkButton href={`/admin/payments/new?order=${order.id}`} icon="plus">
      Record payment
    </LinkButton>
  );
  const [source, another] = paymentsOf(state, order.id).filter((each) => refundableOf(each) > 0);
  return (
    <>
      <TableCard
        title="Payments"
        hint={sums.filter(Boolean).join(' · ')}
        actions={
          <>
            {record}
            {source && !another && !readOnly && (
              <LinkButton href={`/admin/payments/${source.id}`} icon="undo-2">
                Give a refund
              </LinkButton>
            )}
          </>
        }
        rows={paymentsOf(state, order.id)}
        columns={PAYMENT_COLUMNS}
        empty="No payments yet."
      />
      {refunds.length > 0 && <TableCard title="Refunds" rows={refunds} columns={REFUND_COLUMNS} />}
    </>
  );
};

export const SharesPanel: FC<{ order: Order }> = ({ order }) => (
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
