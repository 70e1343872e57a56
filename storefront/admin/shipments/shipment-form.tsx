import type { FC } from 'hono/jsx';
import { rows } from '../../../server/engine/table.ts';
import { get } from '../../../server/engine/transaction.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { isOpen, isSplit, type OrderLine } from '../../../server/store/orders/records.ts';
import { createShipment } from '../../../server/store/shipments/commands.ts';
import { unpackedOn } from '../../../server/store/shipments/lookups.ts';
import { nextOrigin, sendableFrom, unpackedAt } from '../../../server/store/shipments/picking.ts';
import type { Carrier, Shipment } from '../../../server/store/shipments/records.ts';
import { Card, Empty } from '../../ui/content.tsx';
import { FieldRow, Select, TextField } from '../../ui/fields.tsx';
import { Form, SaveBar } from '../../ui/form.tsx';
import { TableCard } from '../../ui/table.tsx';
import { createAction, type Page } from '../../web/page.ts';
import type { PostedForm } from '../../web/posted-form.ts';
import { Layout } from '../frame/layout.tsx';
import { locationOptions } from '../inventory/location-list.tsx';
import { itemColumn, sourceColumns } from '../orders/order-columns.tsx';
import { CARRIER_OPTIONS } from './shipment-list.tsx';

export const TrackingFields: FC<{ shipment?: Shipment }> = ({ shipment }) => (
  <FieldRow>
    <Select
      name="carrier"
      label="Carrier"
      value={shipment?.carrier}
      options={shipment?.carrier ? CARRIER_OPTIONS : [['', 'Not chosen yet'], ...CARRIER_OPTIONS]}
    />
    <TextField name="trackingNumber" label="Tracking number" value={shipment?.trackingNumber} />
  </FieldRow>
);

/** A blank field is left out, unless it would seem to erase what `shipment` has: that is refused as blank. */
export const trackingFrom = (
  form: PostedForm,
  shipment?: Shipment,
): { carrier?: Carrier; trackingNumber?: string } => ({
  carrier: form.choice<Carrier>('carrier') || undefined,
  trackingNumber: form.optional('text', 'trackingNumber') ?? (shipment?.trackingNumber ? '' : undefined),
});

const fieldFor = ({ variantId }: OrderLine): string => `units.${variantId}`;

export const newShipmentPage: Page = {
  path: '/admin/orders/:id/ship',
  View({ state, id }) {
    const order = get(state, 'orders', id);
    const left = (line: OrderLine): number => unpackedOn(state, order, line);
    const lines = isOpen(order) && order.status !== 'pending' ? order.lines.filter((line) => left(line) > 0) : [];
    const stockColumns = rows(state.locations).map((location) => ({
      label: location.name,
      verbatim: true,
      numeric: true,
      cell(line: OrderLine) {
        const units = sendableFrom(state, order, line, location.id);
        return Number.isFinite(units) ? units : 'Not tracked';
      },
    }));
    const origin = nextOrigin(state, order);
    const suggested = (line: OrderLine): number =>
      isSplit(order) ? unpackedAt(state, order, line, origin) : Math.max(0, left(line) - line.backordered);
    const back = `/admin/orders/${id}`;
    return (
      <Layout
        title={`Prepare a shipment of #${order.number}`}
        subtitle={`For ${labelOf(state, order.customerId)}`}
        back={[`Order #${order.number}`, back]}
      >
        {lines.length === 0 ? (
          <Card>
            <Empty icon="package-check" title="Nothing to pack">
              <p>
                {order.status === 'pending'
                  ? 'Confirm the order first.'
                  : 'No unit of this order waits for a shipment.'}
              </p>
            </Empty>
          </Card>
        ) : (
          <Form action="pack">
            <TableCard
              title="Items"
              hint="Under each location is what it could send: the units committed to this order there, and those available."
              rows={lines}
              columns={[
                itemColumn,
                { label: 'Left to ship', numeric: true, cell: left },
                { label: 'Back order', numeric: true, cell: ({ backordered }) => backordered },
                ...sourceColumns(state, order),
                ...stockColumns,
                {
                  label: 'In this parcel',
                  cell: (line) => (
                    <TextField name={fieldFor(line)} label={`Units: ${line.title}`} hideLabel value={suggested(line)} />
                  ),
                },
              ]}
            />
            <Card
              title="Parcel"
              hint="The shipment starts as pending. Stock moves when you mark it as shipped, which needs the tracking."
            >
              <Select name="locationId" label="Leaves from" options={locationOptions(state)} value={origin} />
              <TrackingFields />
            </Card>
            <SaveBar label="Create shipment" cancel={back} />
          </Form>
        )}
      </Layout>
    );
  },
  actions: {
    pack: createAction(createShipment, '/admin/shipments', (form, { state, id }) => ({
      orderId: id,
      lines: get(state, 'orders', id)
        .lines.map((line) => ({ variantId: line.variantId, quantity: form.units(fieldFor(line)) }))
        .filter(({ quantity }) => quantity !== 0),
      locationId: form.text('locationId'),
      ...trackingFrom(form),
    })),
  },
};
