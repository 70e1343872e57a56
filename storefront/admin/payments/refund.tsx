import { get } from '../../../server/engine/transaction.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { completeRefund, failRefund } from '../../../server/store/payments/commands.ts';
import { orderIdOf } from '../../../server/store/payments/queries.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { Columns, FactsCard } from '../../ui/content.tsx';
import { RecordLink, When } from '../../ui/records.tsx';
import { action, type Page, thisRecord } from '../../web/page.ts';
import { RecordHistory, RecordLayout } from '../frame/record-layout.tsx';
import { OrderCard } from '../orders/for-order.tsx';
import { SettleDialogs } from './settle-dialogs.tsx';

export const refundPage: Page = {
  path: '/admin/refunds/:id',
  View({ state, id }) {
    const refund = get(state, 'refunds', id);
    const { status, amount } = refund;
    const actions = status === 'pending' && (
      <SettleDialogs
        noun="refund"
        ifFailed={`${formatMoney(amount)} of the payment can be refunded again.`}
        ifCompleted={`${formatMoney(amount)} will be on record as having reached the customer.`}
      />
    );
    return (
      <RecordLayout title={`Refund of ${labelOf(state, id)}`} status={status} actions={actions}>
        <Columns side={<OrderCard order={get(state, 'orders', orderIdOf(state, refund))} />}>
          <FactsCard
            title="Details"
            items={[
              ['Amount', formatMoney(amount)],
              ['From the payment', <RecordLink id={refund.paymentId} />],
              ['Given', <When at={refund.createdAt} />],
              ['Settled', status === 'pending' ? 'Not yet' : <When at={refund.updatedAt} />],
              ['Note', refund.note || '–'],
            ]}
          />
          <RecordHistory />
        </Columns>
      </RecordLayout>
    );
  },
  actions: {
    complete: action(completeRefund, thisRecord),
    fail: action(failRefund, thisRecord),
  },
};
