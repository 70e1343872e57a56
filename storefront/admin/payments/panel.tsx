import type { FC } from 'hono/jsx';
import type { Order } from '../../../server/store/orders/records.ts';
import { balanceOf, paymentsOf, refundableOf } from '../../../server/store/payments/lookups.ts';
import { searchRefunds } from '../../../server/store/payments/queries.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { LinkButton } from '../../ui/content.tsx';
import { TableCard } from '../../ui/table.tsx';
import { useVisit } from '../../web/visit.ts';
import { PAYMENT_COLUMNS } from './payment-list.tsx';
import { REFUND_COLUMNS } from './refund-list.tsx';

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
