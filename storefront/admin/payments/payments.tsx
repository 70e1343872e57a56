import type { FC } from 'hono/jsx';
import { get } from '../../../server/engine/transaction.ts';
import { labelOf } from '../../../server/store/labels.ts';
import type { Order } from '../../../server/store/orders/records.ts';
import {
  completePayment,
  deletePayment,
  failPayment,
  recordPayment,
  refundPayment,
} from '../../../server/store/payments/commands.ts';
import { balanceOf, refundableOf, refundsOf } from '../../../server/store/payments/lookups.ts';
import { paymentFilter, searchPayments } from '../../../server/store/payments/queries.ts';
import {
  MONEY_STATUSES,
  PAYMENT_METHODS,
  type Payment,
  type PaymentMethod,
} from '../../../server/store/payments/records.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { humanize } from '../../../server/values/text.ts';
import { figureColumn } from '../../ui/columns.tsx';
import { AddButton, Banner, Card, Columns, FactsCard, Figures, LinkButton } from '../../ui/content.tsx';
import { FieldRow, MoneyField, optionsFrom, Select, TextField } from '../../ui/fields.tsx';
import { filterBy, statusTabs } from '../../ui/filters.ts';
import { SubmitRow } from '../../ui/form.tsx';
import { List } from '../../ui/list.tsx';
import { DeleteButton, RecordDialog } from '../../ui/record-actions.tsx';
import { When } from '../../ui/records.tsx';
import { TableCard } from '../../ui/table.tsx';
import { action, createAction, type Page, thisRecord } from '../../web/page.ts';
import { filterFrom } from '../../web/visit.ts';
import { Layout, type Link } from '../frame/layout.tsx';
import { RecordHistory, RecordLayout } from '../frame/record-layout.tsx';
import { PAYMENT_COLUMNS, REFUND_COLUMNS } from './columns.tsx';
import { ChooseOrder, chosenOrder, customerColumn, OrderCard, OrderFormLayout } from './order-parts.tsx';
import { PaymentsPanel, SharesPanel } from './panels.tsx';
import { SettleDialogs } from './settle.tsx';

const METHODS = optionsFrom(PAYMENT_METHODS);

const listPage: Page = {
  path: '/admin/payments',
  View: (visit) => (
    <Layout
      title="Payments"
      actions={
        <>
          <LinkButton href="/admin/refunds" icon="undo-2">
            Refunds
          </LinkButton>
          <AddButton href="/admin/payments/new">Record payment</AddButton>
        </>
      }
    >
      <List
        noun="payments"
        search="Search by order, customer, amount or reference"
        sort="-Date"
        rows={() => searchPayments(visit.state, filterFrom(visit, paymentFilter))}
        tabs={statusTabs(MONEY_STATUSES)}
        filters={[filterBy('method', 'method', METHODS)]}
        columns={PAYMENT_COLUMNS.toSpliced(
          2,
          0,
          customerColumn(visit.state, ({ orderId }: Payment) => orderId),
        )}
      />
    </Layout>
  ),
};

const newPaymentPage: Page = {
  path: '/admin/payments/new',
  View(visit) {
    const order = chosenOrder(visit);
    const owed = (each: Order): number => balanceOf(visit.state, each).outstanding;
    const back: Link = ['Payments', '/admin/payments'];
    if (!order)
      return (
        <ChooseOrder
          title="Record a payment"
          hint="These have money outstanding."
          back={back}
          fits={(each) => owed(each) > 0}
          extra={figureColumn('Outstanding', owed, formatMoney)}
        />
      );
    return (
      <OrderFormLayout
        title={`Record a payment for #${order.number}`}
        back={back}
        order={order}
        below={<PaymentsPanel order={order} readOnly />}
      >
        <Card>
          <FieldRow>
            <MoneyField name="amount" label="Amount" hint={`${formatMoney(owed(order))} is outstanding.`} />
            <Select name="method" label="Method" options={METHODS} />
          </FieldRow>
          <TextField name="reference" label="Reference" hint="The bank's or the card processor's id for it." />
          <SubmitRow label="Save payment" note="It is pending until you complete it." />
        </Card>
      </OrderFormLayout>
    );
  },
  actions: {
    create: createAction(recordPayment, '/admin/payments', (form, { query }) => ({
      orderId: query.get('order') ?? '',
      amount: form.amount('amount'),
      method: form.choice<PaymentMethod>('method'),
      reference: form.text('reference'),
    })),
  },
};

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

const RefundDialog: FC<{ payment: Payment }> = ({ payment }) => (
  <RecordDialog
    action="refund"
    look="primary"
    icon="undo-2"
    label="Refund"
    title="Refund this payment"
    confirm="Send refund"
  >
    <MoneyField
      name="amount"
      label="Amount"
      hint={`Up to ${formatMoney(refundableOf(payment))}. A refund cannot be taken back.`}
    />
    <TextField name="note" label="Note (optional)" hint="What it is for. Only staff see this." />
  </RecordDialog>
);

const paymentPage: Page = {
  path: '/admin/payments/:id',
  View({ state, id }) {
    const payment = get(state, 'payments', id);
    const { status, amount, refunded, method, reference } = payment;
    const order = get(state, 'orders', payment.orderId);
    const actions = (
      <>
        {status === 'pending' && <PendingActions payment={payment} name={labelOf(state, id)} />}
        {refundableOf(payment) > 0 && <RefundDialog payment={payment} />}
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
        <RecordHistory began={['Recorded', payment.createdAt]} />
      </>
    );
    return (
      <RecordLayout
        title={`Payment of ${labelOf(state, id)}`}
        status={status}
        back={['Payments', '/admin/payments']}
        actions={actions}
      >
        {order.status === 'cancelled' && refundableOf(payment) > 0 && (
          <Banner tone="warning">The order is cancelled, and this payment is not fully refunded.</Banner>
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
          <SharesPanel order={order} />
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

export const paymentPages: Page[] = [listPage, newPaymentPage, paymentPage];
