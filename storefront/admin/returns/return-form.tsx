import { requestReturn } from '../../../server/store/returns/commands.ts';
import { returnableUnits } from '../../../server/store/returns/lookups.ts';
import { RETURN_REASONS, type ReturnReason } from '../../../server/store/returns/records.ts';
import { Card } from '../../ui/content.tsx';
import { FieldRow, Select, TextArea, TextField } from '../../ui/fields.tsx';
import { chosen, FinalChoice } from '../../ui/final-choice.tsx';
import { SubmitRow } from '../../ui/form.tsx';
import { TableCard } from '../../ui/table.tsx';
import { createAction, type Page } from '../../web/page.ts';
import { locationOptions } from '../inventory/location-list.tsx';
import { ChooseOrder, chosenOrder, OrderFormLayout } from '../orders/for-order.tsx';
import { DELIVERED_COLUMN, itemColumn } from '../orders/order-columns.tsx';
import { FilesField } from './customer-request.tsx';
import { canReturnFrom } from './panel.tsx';

export const newReturnPage: Page = {
  path: '/admin/returns/new',
  View(visit) {
    const { state } = visit;
    const order = chosenOrder(visit);
    if (!order) {
      return (
        <ChooseOrder
          title="New return"
          hint="These have shipped units to return."
          fits={(each) => canReturnFrom(state, each)}
          extra={DELIVERED_COLUMN}
        />
      );
    }
    return (
      <OrderFormLayout title={`New return from #${order.number}`} order={order}>
        <TableCard
          title="Items"
          hint="Only shipped units that are in no other return or warranty claim can come back."
          rows={order.lines.map((line) => ({ ...line, left: returnableUnits(state, order, line.variantId) }))}
          columns={[
            itemColumn,
            { label: 'Shipped', numeric: true, cell: ({ shipped }) => shipped },
            { label: 'Returnable', numeric: true, cell: ({ left }) => left },
            {
              label: 'Return',
              cell: ({ variantId, title, left }) =>
                left > 0 && (
                  <TextField name={`units.${variantId}`} label={`Return: ${title}`} placeholder="0" hideLabel />
                ),
            },
          ]}
        />
        <Card>
          <FieldRow>
            <FinalChoice name="reason" label="Reason" values={RETURN_REASONS} />
            <Select name="locationId" label="Comes back to" options={locationOptions(state)} value={order.locationId} />
          </FieldRow>
          <TextArea
            name="comment"
            label="Customer's comment (optional)"
            rows={3}
            hint="In the customer's own words. It goes on their request, so add none of yours."
          />
          <FilesField value={[]} />
          <SubmitRow label="Request return" />
        </Card>
      </OrderFormLayout>
    );
  },
  actions: {
    create: createAction(requestReturn, '/admin/returns', (form, visit) => ({
      orderId: visit.query.get('order') ?? '',
      lines: (chosenOrder(visit)?.lines ?? [])
        .map(({ variantId }) => ({ variantId, quantity: form.units(`units.${variantId}`) }))
        .filter(({ quantity }) => quantity !== 0),
      reason: chosen<ReturnReason>(form, 'reason'),
      comment: form.text('comment'),
      fileIds: form.all('fileIds'),
      locationId: form.text('locationId'),
    })),
  },
};
