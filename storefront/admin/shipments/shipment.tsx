import type { FC } from 'hono/jsx';
import { find } from '../../../server/engine/table.ts';
import { get } from '../../../server/engine/transaction.ts';
import { labelOf } from '../../../server/store/labels.ts';
import type { OrderLine } from '../../../server/store/orders/records.ts';
import {
  deleteShipment,
  deliverShipment,
  shipShipment,
  updateShipment,
} from '../../../server/store/shipments/commands.ts';
import { unitsIn } from '../../../server/store/shipments/lookups.ts';
import type { Shipment } from '../../../server/store/shipments/records.ts';
import { toLocal } from '../../../server/values/time.ts';
import { PostalAddress } from '../../ui/address.tsx';
import { Card, Columns, FactsCard } from '../../ui/content.tsx';
import { TextField } from '../../ui/fields.tsx';
import { DeleteButton, RecordDialog } from '../../ui/record-actions.tsx';
import { RecordLink, When } from '../../ui/records.tsx';
import { TableCard } from '../../ui/table.tsx';
import { action, type Page, thisRecord } from '../../web/page.ts';
import { useVisit } from '../../web/visit.ts';
import { RecordHistory, RecordLayout } from '../frame/record-layout.tsx';
import { itemColumn } from '../orders/order-columns.tsx';
import { TrackingFields, trackingFrom } from './shipment-form.tsx';

const DeliveryDay: FC<{ shipment: Shipment }> = ({ shipment }) => {
  const { now, shop } = useVisit().state;
  const { date } = toLocal(shipment.deliveredAt ?? now, shop.timeZone);
  return <TextField name="deliveredOn" label="Delivered on" value={date} hint="As YYYY-MM-DD." />;
};

const ShipmentActions: FC<{ shipment: Shipment }> = ({ shipment }) => {
  const { state } = useVisit();
  const { id, status, locationId } = shipment;
  return (
    <>
      {status === 'pending' && <DeleteButton noun="shipment" name={labelOf(state, id)} />}
      <RecordDialog action="edit" icon="pencil" label="Edit" title="Correct this shipment" confirm="Save shipment">
        <TrackingFields shipment={shipment} />
        {status === 'delivered' && <DeliveryDay shipment={shipment} />}
      </RecordDialog>
      {status === 'pending' && (
        <RecordDialog
          action="ship"
          look="primary"
          icon="truck"
          label="Mark as shipped"
          title="Has this parcel left?"
          confirm="Ship parcel"
        >
          <TrackingFields shipment={shipment} />
          <p class="subdued">Its units leave the stock of {labelOf(state, locationId)}. This cannot be undone.</p>
        </RecordDialog>
      )}
      {status === 'shipped' && (
        <RecordDialog
          action="deliver"
          look="primary"
          icon="package-check"
          label="Mark as delivered"
          title="Has this parcel arrived?"
          confirm="Save delivery"
        >
          <DeliveryDay shipment={shipment} />
        </RecordDialog>
      )}
    </>
  );
};

export const shipmentPage: Page = {
  path: '/admin/shipments/:id',
  View({ state, id }) {
    const shipment = get(state, 'shipments', id);
    const order = get(state, 'orders', shipment.orderId);
    const units = ({ variantId }: OrderLine): number => unitsIn([shipment], variantId);
    const side = (
      <>
        <Card title="Recipient">
          <RecordLink id={order.customerId} />
          <PostalAddress {...order.shippingAddress} />
        </Card>
        <RecordHistory />
      </>
    );
    return (
      <RecordLayout
        title={`Shipment ${labelOf(state, id)}`}
        status={shipment.status}
        actions={<ShipmentActions shipment={shipment} />}
      >
        <Columns side={side}>
          <TableCard
            title="In this parcel"
            rows={order.lines.filter((line) => units(line) > 0)}
            columns={[
              itemColumn,
              { label: 'Units', numeric: true, cell: units },
              { label: 'Ordered', numeric: true, cell: ({ quantity }) => quantity },
            ]}
          />
          <FactsCard
            title="Journey"
            items={[
              ['Order', <RecordLink id={order.id} />],
              ['From', labelOf(state, shipment.locationId)],
              ['Carrier', shipment.carrier ?? '–'],
              ['Tracking number', shipment.trackingNumber ?? '–'],
              ['Packed', <When at={shipment.createdAt} />],
              ['Shipped', <When at={shipment.shippedAt} />],
              ['Delivered', <When at={shipment.deliveredAt} />],
            ]}
          />
        </Columns>
      </RecordLayout>
    );
  },
  actions: {
    ship: action(shipShipment, (form, { id, state }) => ({ id, ...trackingFrom(form, find(state.shipments, id)) })),
    deliver: action(deliverShipment, (form, { id }) => ({ id, deliveredOn: form.date('deliveredOn') })),
    edit: action(updateShipment, (form, { id, state }) => ({
      id,
      ...trackingFrom(form, find(state.shipments, id)),
      deliveredOn: form.has('deliveredOn') ? form.date('deliveredOn') : undefined,
    })),
    remove: action(deleteShipment, thisRecord, () => '/admin/shipments'),
  },
};
