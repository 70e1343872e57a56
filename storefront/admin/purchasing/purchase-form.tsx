import type { FC } from 'hono/jsx';
import { find } from '../../../server/engine/table.ts';
import { get } from '../../../server/engine/transaction.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { createPurchaseOrder, updatePurchaseOrder } from '../../../server/store/purchasing/order-commands.ts';
import { awaitsDelivery, isUnsent, type PurchaseOrder } from '../../../server/store/purchasing/records.ts';
import { Card } from '../../ui/content.tsx';
import { FieldRow, MoneyField, Select, TextArea, TextField } from '../../ui/fields.tsx';
import { useForm } from '../../ui/form.tsx';
import { Table } from '../../ui/table.tsx';
import { action, createAction, type Page } from '../../web/page.ts';
import type { PostedForm } from '../../web/posted-form.ts';
import { useVisit } from '../../web/visit.ts';
import { variantColumn } from '../catalog/variant-columns.tsx';
import { FormLayout } from '../frame/layout.tsx';
import { StaffNoteField } from '../frame/staff-notes.tsx';
import { locationOptions } from '../inventory/location-list.tsx';
import { AddLines, addedLines } from './added-lines.tsx';
import { supplierOptions } from './supplier-list.tsx';

const NoteFields: FC<{ order?: PurchaseOrder }> = ({ order }) => (
  <>
    <TextArea
      name="note"
      label="Message to the supplier"
      rows={2}
      value={order?.note}
      hint="The supplier reads this, as part of the order. Leave it empty unless you were given words for the supplier."
    />
    <StaffNoteField name="staffNote" label="Note (staff only)" on={order} />
  </>
);

export const purchasePath = (id: string): string => `/admin/purchase-orders/${id}`;

export const newPurchasePage: Page = {
  path: '/admin/purchase-orders/new',
  View: ({ state, query }) => (
    <FormLayout title="New purchase order" narrow action="create" saveLabel="Save draft">
      <Card>
        <FieldRow>
          <Select name="supplierId" label="Supplier" options={supplierOptions(state)} value={query.get('supplierId')} />
          <Select name="locationId" label="Deliver to" options={locationOptions(state)} />
        </FieldRow>
        <AddLines name="lines" label="Lines" />
        <NoteFields />
      </Card>
    </FormLayout>
  ),
  actions: {
    create: createAction(createPurchaseOrder, '/admin/purchase-orders', (form) => ({
      supplierId: form.chosen('supplierId'),
      locationId: form.text('locationId'),
      lines: addedLines(form, 'lines'),
      note: form.text('note'),
      staffNote: form.text('staffNote'),
    })),
  },
};

const EditLines: FC<{ order: PurchaseOrder }> = ({ order }) => {
  const { state } = useVisit();
  // After a refusal the rows are the ones that were sent, whatever has become of the order since.
  const variantIds = useForm().rejection?.form.all('variantIds') ?? order.lines.map((line) => line.variantId);
  const lines = variantIds.flatMap((variantId, index) =>
    find(state.variants, variantId)
      ? { ...order.lines.find((line) => line.variantId === variantId), variantId, index }
      : [],
  );
  const field = ({ variantId, index }: (typeof lines)[number], name: string, label: string) => ({
    name: `rows.${index}.${name}`,
    label: `${label}: ${labelOf(state, variantId)}`,
    hideLabel: true,
  });
  return (
    <Card
      title="Lines"
      hint={isUnsent(order) ? 'A quantity of 0 removes the line.' : 'The order is sent, so its quantities are fixed.'}
      flush
    >
      {variantIds.map((id) => (
        <input type="hidden" name="variantIds" value={id} />
      ))}
      <Table
        label="Lines"
        rows={lines}
        empty="There are no lines yet."
        columns={[
          variantColumn(state),
          {
            label: 'Quantity',
            cell: (line) =>
              isUnsent(order) ? (
                <TextField {...field(line, 'quantity', 'Quantity')} value={line.quantity} />
              ) : (
                <>
                  <input type="hidden" name={`rows.${line.index}.quantity`} value={line.quantity} />
                  {line.quantity}
                </>
              ),
          },
          {
            label: 'Unit cost',
            cell: (line) => <MoneyField {...field(line, 'unitCost', 'Unit cost')} value={line.unitCost} />,
          },
        ]}
      />
    </Card>
  );
};

function linesFrom(form: PostedForm) {
  const kept = form.all('variantIds').flatMap((variantId, index) => {
    const quantity = form.integer(`rows.${index}.quantity`);
    return quantity === 0 ? [] : { variantId, quantity, unitCost: form.amount(`rows.${index}.unitCost`) };
  });
  return [...kept, ...addedLines(form, 'added')];
}

export const editPurchasePage: Page = {
  path: '/admin/purchase-orders/:id/edit',
  View({ state, id }) {
    const order = get(state, 'purchaseOrders', id);
    const number = labelOf(state, id);
    return (
      <FormLayout
        title={`Edit ${number}`}
        subtitle={
          (order.status === 'approved' || awaitsDelivery(order)) && 'If its total rises, it will need approval again.'
        }
        back={[number, purchasePath(id)]}
        narrow
        action="save"
        version={order.version}
      >
        {(isUnsent(order) || awaitsDelivery(order)) && <EditLines order={order} />}
        <Card>
          {isUnsent(order) && (
            <>
              <AddLines name="added" label="More lines" supplierId={order.supplierId} />
              <Select name="locationId" label="Deliver to" options={locationOptions(state)} value={order.locationId} />
            </>
          )}
          {awaitsDelivery(order) && (
            <TextField name="expectedOn" label="Expected on" placeholder="YYYY-MM-DD" value={order.expectedOn} />
          )}
          <NoteFields order={order} />
        </Card>
      </FormLayout>
    );
  },
  actions: {
    save: action(
      updatePurchaseOrder,
      (form, { id }) => ({
        id,
        note: form.text('note'),
        staffNote: form.text('staffNote'),
        ...((form.has('variantIds') || form.has('added')) && { lines: linesFrom(form) }),
        ...(form.has('locationId') && { locationId: form.text('locationId') }),
        ...(form.has('expectedOn') && { expectedOn: form.date('expectedOn') }),
      }),
      purchasePath,
    ),
  },
};
