import type { FC } from 'hono/jsx';
import type { Order } from '../../../server/store/orders/records.ts';
import { balanceOf, paymentsOf, refundableOf } from '../../../server/store/payments/lookups.ts';
import { searchRefunds } from '../../../server/store/payments/queries.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { humanize } from '../../../server/values/text.ts';
import { Banner, LinkButton } from '../../ui/content.tsx';
import { Dialog, DialogButton } from '../../ui/form.tsx';
import { Word } from '../../ui/look.tsx';
import { TableCard } from '../../ui/table.tsx';
import { useVisit } from '../../web/visit.ts';
import { PAYMENT_COLUMNS } from './payment-list.tsx';
import { REFUND_COLUMNS } from './refund-list.tsx';

/** A refund goes back to one payment, so with several it asks which. */
const RefundButton: FC<{ order: Order }> = ({ order }) => {
  const sources = paymentsOf(useVisit().state, order.id).filter((each) => refundableOf(each) > 0);
  if (sources.length <= 1) {
    return sources[0] ? (
      <LinkButton href={`/admin/payments/${sources[0].id}`} icon="undo-2">
        Give a refund
      </LinkButton>
    ) : null;
  }
  return (
    <>
      <DialogButton opens="refund-source" icon="undo-2">
        Give a refund
      </DialogButton>
      <Dialog name="refund-source" title="Refund which payment?">
        <div class="stack">
          {sources.map((each) => (
            <LinkButton href={`/admin/payments/${each.id}`}>
              {`${humanize(each.method)} ${each.reference}`.trim()}: {formatMoney(refundableOf(each))} left to refund
            </LinkButton>
          ))}
          <footer>
            <button type="button" class="button" data-closes>
              <Word>Cancel</Word>
            </button>
          </footer>
        </div>
      </Dialog>
    </>
  );
};

/** An order's payments, and its refunds if it has any. */
export const PaymentsPanel: FC<{ order: Order; readOnly?: boolean }> = ({ order, readOnly }) => {
  const { state } = useVisit();
  const { paid, pending, refunded, outstanding, payable, toRefund } = balanceOf(state, order);
  const refunds = searchRefunds(state, { orderId: order.id });
  const sums = [
    `${formatMoney(paid)} paid`,
    pending > 0 && `${formatMoney(pending)} pending`,
    refunded > 0 && `${formatMoney(refunded)} refunded`,
    toRefund > 0 ? `${formatMoney(toRefund)} owed to the customer` : `${formatMoney(outstanding)} outstanding`,
  ];
  const record = payable > 0 && !readOnly && (
    <LinkButton href={`/admin/payments/new?order=${order.id}`} icon="plus">
      Record payment
    </LinkButton>
  );
  return (
    <>
      {toRefund > 0 && <Banner tone="warning">The customer is owed a refund of {formatMoney(toRefund)}.</Banner>}
      <TableCard
        title="Payments"
        hint={sums.filter(Boolean).join(' · ')}
        actions={
          <>
            {record}
            {!readOnly && <RefundButton order={order} />}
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
