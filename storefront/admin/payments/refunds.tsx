import { get } from '../../../server/engine/transaction.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { completeRefund, failRefund } from '../../../server/store/payments/commands.ts';
import { orderIdOf, refundFilter, searchRefunds } from '../../../server/store/payments/queries.ts';
import { MONEY_STATUSES, type Refund } from '../../../server/store/payments/records.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { Columns, FactsCard } from '../../ui/content.tsx';
import { statusTabs } from '../../ui/filters.ts';
import { List } from '../../ui/list.tsx';
import { RecordLink, When } from '../../ui/records.tsx';
import { action, type Page, thisRecord } from '../../web/page.ts';
import { filterFrom } from '../../web/visit.ts';
import { Layout } from '../frame/layout.tsx';
import { RecordHistory, RecordLayout } from '../frame/record-layout.tsx';
import { REFUND_COLUMNS } from './columns.tsx';
import { customerColumn, OrderCard } from './order-parts.tsx';
import { SettleDialogs } from './settle.tsx';

const listPage: Page = {
  path: '/admin/refunds',
  View(visit) {
    const { state } = visit;
    return (
      <Layout title="Refunds" subtitle="To give one, open the payment." back={['Payments', '/admin/payments']}>
        <List
          noun="refunds"
          search="Search by order, customer, amount or note"
          sort="-Date"
          rows={() => searchRefunds(state, filterFrom(visit, refundFilter))}
          tabs={statusTabs(MONEY_STATUSES)}
          columns={REFUND_COLUMNS.toSpliced(
            2,
            0,
            customerColumn(state, (row: Refund) => orderIdOf(state, row)),
          )}
        />
      </Layout>
    );
  },
};

const refundPage: Page = {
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
      <RecordLayout
        title={`Refund of ${labelOf(state, id)}`}
        status={status}
        back={['Refunds', '/admin/refunds']}
        actions={actions}
      >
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
          <RecordHistory began={['Given', refund.createdAt]} />
        </Columns>
      </RecordLayout>
    );
  },
  actions: {
    complete: action(completeRefund, thisRecord),
    fail: action(failRefund, thisRecord),
  },
};

export const refundPages: Page[] = [listPage, refundPage];
