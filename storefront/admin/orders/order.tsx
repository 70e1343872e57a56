import type { FC } from 'hono/jsx';
import { get } from '../../../server/engine/transaction.ts';
import { labelOf } from '../../../server/store/labels.ts';
import {
  cancelOrder,
  changeAddress,
  confirmOrder,
  deleteOrder,
  fillBackOrder,
  moveOrder,
  updateOrder,
} from '../../../server/store/orders/commands.ts';
import {
  backorderedIn,
  fulfilmentStatusOf,
  isOpen,
  isSplit,
  isUntouched,
  locationsOf,
  type Order,
} from '../../../server/store/orders/records.ts';
import { paymentStatusOf } from '../../../server/store/payments/lookups.ts';
import { shipmentsOf, unpackedOn } from '../../../server/store/shipments/lookups.ts';
import { listOf, plural } from '../../../server/values/text.ts';
import { AddressFields, PostalAddress, readAddress } from '../../ui/address.tsx';
import { without } from '../../ui/columns.tsx';
import { Card, Columns, Facts, LinkButton, Status } from '../../ui/content.tsx';
import { Checkbox, Select, TextField } from '../../ui/fields.tsx';
import { DeleteButton, RecordButton, RecordDialog } from '../../ui/record-actions.tsx';
import { RecordLink, When } from '../../ui/records.tsx';
import { TableCard } from '../../ui/table.tsx';
import { Totals } from '../../ui/totals.tsx';
import { action, type Page, thisRecord } from '../../web/page.ts';
import { useVisit } from '../../web/visit.ts';
import { RecordHistory, RecordLayout } from '../frame/record-layout.tsx';
import { StaffNoteField, StaffNotes } from '../frame/staff-notes.tsx';
import { locationOptions } from '../inventory/location-list.tsx';
import { OrderShortfalls } from '../inventory/shortfall.tsx';
import { shipmentColumns } from '../shipments/shipment-list.tsx';
import { lineColumns } from './order-columns.tsx';
import { OrderStatus } from './order-list.tsx';

type Part = FC<{ order: Order }>;

const OrderActions: Part = ({ order }) => {
  const { state, store } = useVisit();
  const { id, status, number } = order;
  return (
    <>
      {order.placedBy === store.actor && !order.shippedAt && <DeleteButton noun="order" name={`#${number}`} />}
      {isUntouched(order) && (
        <RecordDialog
          action="cancel"
          look="danger"
          icon="ban"
          label="Cancel order"
          title={`Cancel order #${number}?`}
          confirm="Cancel and release stock"
        >
          <p>
            Its stock becomes available again, and any pending shipment is discarded. Nothing is refunded. This cannot
            be undone.
          </p>
          <TextField name="reason" label="Reason (optional)" />
        </RecordDialog>
      )}
      {status === 'pending' && <RecordButton action="confirm" icon="check" label="Confirm order" />}
      {isOpen(order) && status !== 'pending' && order.lines.some((line) => unpackedOn(state, order, line) > 0) && (
        <LinkButton href={`/admin/orders/${id}/ship`} look="primary" icon="package">
          Prepare shipment
        </LinkButton>
      )}
    </>
  );
};

const Items: Part = ({ order }) => {
  const { state } = useVisit();
  const owed = backorderedIn(order);
  const allocate = (
    <RecordDialog action="allocate" label="Fill back order" title="Fill the back order?" confirm="Commit stock">
      <p>
        What {labelOf(state, order.locationId)} has available now is committed to the {plural(owed, 'unit')} on back
        order.
      </p>
    </RecordDialog>
  );
  const edit = (
    <LinkButton href={`/admin/orders/${order.id}/edit`} icon="pencil">
      Edit items
    </LinkButton>
  );
  const actions = [owed > 0 && allocate, isUntouched(order) && edit];
  return <TableCard title="Items" actions={actions} rows={order.lines} columns={lineColumns(state, order)} />;
};

const Recipient: Part = ({ order }) => {
  const customer = get(useVisit().state, 'customers', order.customerId);
  return (
    <Card title="Customer">
      <div>
        <RecordLink id={customer.id} />
        <p class="subdued">{customer.email}</p>
      </div>
      <h3>Shipping address</h3>
      <PostalAddress {...order.shippingAddress} />
      {isUntouched(order) && (
        <div>
          <RecordDialog
            action="address"
            icon="map-pin"
            label="Change address"
            title="Change the shipping address"
            confirm="Save address"
          >
            <AddressFields name="shippingAddress" value={order.shippingAddress} />
            <p class="subdued">This changes the order alone, not the customer's record.</p>
          </RecordDialog>
        </div>
      )}
    </Card>
  );
};

const Progress: Part = ({ order }) => {
  const { state } = useVisit();
  const elsewhere = locationOptions(state).filter(([id]) => id !== order.locationId || isSplit(order));
  return (
    <Card title="Progress">
      <Facts
        items={[
          ['Payment', <Status of={paymentStatusOf(state, order)} />],
          ['Fulfilment', <Status of={fulfilmentStatusOf(order)} />],
          ['Ships from', listOf(locationsOf(order).map((id) => labelOf(state, id)))],
          ['Placed', <When at={order.createdAt} />],
          ['Shipped', <When at={order.shippedAt} />],
          ['Delivered', <When at={order.deliveredAt} />],
        ]}
      />
      {isOpen(order) && elsewhere.length > 0 && (
        <div>
          <RecordDialog
            action="move"
            icon="warehouse"
            label="Change location"
            title={`Ship the rest from ${isSplit(order) ? 'one' : 'another'} location`}
            confirm="Move order"
          >
            <Select name="locationId" label="Ships from" options={elsewhere} />
            <Checkbox
              name="backorder"
              label="Allow a back order"
              hint="Otherwise the new location must have all that is committed now."
            />
          </RecordDialog>
        </div>
      )}
    </Card>
  );
};

const Note: Part = ({ order }) => (
  <Card
    title="Staff notes"
    actions={
      <RecordDialog action="note" look="plain" label="Add note" title="Add a note" confirm="Save note">
        <StaffNoteField label="Note" />
      </RecordDialog>
    }
  >
    {order.note ? <StaffNotes on={order} /> : <p class="subdued">No note.</p>}
  </Card>
);

export const orderPage: Page = {
  path: '/admin/orders/:id',
  View({ areas, state, id }) {
    const order = get(state, 'orders', id);
    const shipments = shipmentsOf(state, id);
    const side = (
      <>
        <Note order={order} />
        <Recipient order={order} />
        <Progress order={order} />
        <RecordHistory />
      </>
    );
    return (
      <RecordLayout
        title={`Order #${order.number}`}
        badge={<OrderStatus order={order} />}
        actions={<OrderActions order={order} />}
      >
        <Columns side={side}>
          <OrderShortfalls order={order} />
          <Items order={order} />
          {shipments.length > 0 && (
            <TableCard
              title="Shipments"
              rows={shipments}
              columns={without(shipmentColumns(state), 'Customer', 'Shipped', 'Delivered')}
            />
          )}
          <Card title="Totals">
            <Totals of={order} offer={(each) => <RecordLink id={each} />} />
          </Card>
          {areas.map(({ panels }) => panels?.order && <panels.order order={order} />)}
        </Columns>
      </RecordLayout>
    );
  },
  actions: {
    confirm: action(confirmOrder, thisRecord),
    cancel: action(cancelOrder, (form, { id }) => ({ id, reason: form.text('reason') })),
    address: action(changeAddress, (form, { id }) => ({ id, shippingAddress: readAddress(form, 'shippingAddress') })),
    note: action(updateOrder, (form, { id }) => ({ id, note: form.text('note') })),
    move: action(moveOrder, (form, { id }) => ({
      id,
      locationId: form.text('locationId'),
      backorder: form.has('backorder'),
    })),
    allocate: action(fillBackOrder, thisRecord),
    remove: action(deleteOrder, thisRecord, () => '/admin/orders'),
  },
};
