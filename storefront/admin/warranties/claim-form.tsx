import { submitClaim } from '../../../server/store/warranties/commands.ts';
import { Card } from '../../ui/content.tsx';
import { FieldRow, Select, TextArea, TextField } from '../../ui/fields.tsx';
import { SubmitRow } from '../../ui/form.tsx';
import { createAction, type Page } from '../../web/page.ts';
import { ChooseOrder, chosenOrder, OrderFormLayout } from '../orders/for-order.tsx';
import { DELIVERED_COLUMN } from '../orders/order-columns.tsx';
import { FilesField } from '../returns/customer-request.tsx';
import { canReturnFrom } from '../returns/panel.tsx';

export const newClaimPage: Page = {
  path: '/admin/claims/new',
  View(visit) {
    const order = chosenOrder(visit);
    if (!order) {
      return (
        <ChooseOrder
          title="New warranty claim"
          hint="Cover starts on delivery."
          fits={(each) => each.deliveredAt !== null && canReturnFrom(visit.state, each)}
          extra={DELIVERED_COLUMN}
        />
      );
    }
    return (
      <OrderFormLayout title={`New warranty claim on #${order.number}`} order={order}>
        <Card>
          <FieldRow>
            <Select name="variantId" label="Item" options={order.lines.map((line) => [line.variantId, line.title])} />
            <TextField name="quantity" label="Units" value={1} />
          </FieldRow>
          <TextArea
            name="problem"
            label="Problem"
            hint="In the customer's own words. It goes on their claim, so add none of yours."
          />
          <FilesField value={[]} />
          <SubmitRow label="Submit claim" />
        </Card>
      </OrderFormLayout>
    );
  },
  actions: {
    create: createAction(submitClaim, '/admin/claims', (form, { query }) => ({
      orderId: query.get('order') ?? '',
      variantId: form.text('variantId'),
      quantity: form.integer('quantity'),
      problem: form.text('problem'),
      fileIds: form.all('fileIds'),
    })),
  },
};
