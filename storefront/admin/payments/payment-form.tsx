import type { Order } from '../../../server/store/orders/records.ts';
import { recordPayment } from '../../../server/store/payments/commands.ts';
import { balanceOf } from '../../../server/store/payments/lookups.ts';
import { PAYMENT_METHODS, type PaymentMethod } from '../../../server/store/payments/records.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { figureColumn } from '../../ui/columns.tsx';
import { Card } from '../../ui/content.tsx';
import { FieldRow, MoneyField, optionsFrom, Select, TextField } from '../../ui/fields.tsx';
import { SubmitRow } from '../../ui/form.tsx';
import { createAction, type Page } from '../../web/page.ts';
import { ChooseOrder, chosenOrder, OrderFormLayout } from '../orders/for-order.tsx';
import { PaymentsPanel } from './panel.tsx';

export const newPaymentPage: Page = {
  path: '/admin/payments/new',
  View(visit) {
    const order = chosenOrder(visit);
    const owed = (each: Order): number => balanceOf(visit.state, each).outstanding;
    if (!order) {
      return (
        <ChooseOrder
          title="Record a payment"
          hint="These have money outstanding."
          fits={(each) => owed(each) > 0}
          extra={figureColumn('Outstanding', owed, formatMoney)}
        />
      );
    }
    const { outstanding, payable } = balanceOf(visit.state, order);
    const room = payable > outstanding ? ` After the refunds, up to ${formatMoney(payable)} can be paid.` : '';
    return (
      <OrderFormLayout
        title={`Record a payment for #${order.number}`}
        order={order}
        below={<PaymentsPanel order={order} readOnly />}
      >
        <Card>
          <FieldRow>
            <MoneyField name="amount" label="Amount" hint={`${formatMoney(outstanding)} is outstanding.${room}`} />
            <Select name="method" label="Method" options={optionsFrom(PAYMENT_METHODS)} />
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
