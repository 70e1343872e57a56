import type { FC } from 'hono/jsx';
import { get } from '../../../server/engine/transaction.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { receiptsOn } from '../../../server/store/purchasing/lookups.ts';
import { receiveDelivery } from '../../../server/store/purchasing/receipt-commands.ts';
import {
  awaitsDelivery,
  hasLostApproval,
  outstandingOn,
  type PurchaseLine,
  RECEIPT_COUNTS,
} from '../../../server/store/purchasing/records.ts';
import { alreadyBooked, firstBookingOf, LOST_APPROVAL } from '../../../server/store/purchasing/warnings.ts';
import { humanize, listOf } from '../../../server/values/text.ts';
import { figureColumn, unitsColumn } from '../../ui/columns.tsx';
import { Banner, Card } from '../../ui/content.tsx';
import { Checkbox, TextField } from '../../ui/fields.tsx';
import { Form, SaveBar, useForm } from '../../ui/form.tsx';
import { TableCard } from '../../ui/table.tsx';
import { action, type Page } from '../../web/page.ts';
import type { PostedForm } from '../../web/posted-form.ts';
import type { Visit } from '../../web/visit.ts';
import { variantColumn } from '../catalog/variant-columns.tsx';
import { Layout } from '../frame/layout.tsx';
import { purchasePath } from './purchase-form.tsx';

/** Asks before a delivery note is booked again. A form that is out of date goes on to its conflict, or its stored reply. */
function referenceFrom(form: PostedForm, { state, id }: Visit): string {
  const { supplierId, version } = get(state, 'purchaseOrders', id);
  const reference = form.text('reference');
  const first = firstBookingOf(state, supplierId, reference);
  if (first && !form.has('repeat') && form.text('_version') === String(version))
    form.mistakes.repeat = `${alreadyBooked(state, first)} Tick the box only if these are other goods.`;
  return reference;
}

const RepeatField: FC = () => {
  const { rejection } = useForm();
  const isAsked = rejection && ('repeat' in rejection.fields || rejection.form.has('repeat'));
  return isAsked ? <Checkbox name="repeat" label="Book more under this delivery note" /> : null;
};

export const newReceiptPage: Page = {
  path: '/admin/purchase-orders/:id/receive',
  View({ state, id }) {
    const order = get(state, 'purchaseOrders', id);
    const number = labelOf(state, id);
    const title = ({ variantId }: PurchaseLine): string => labelOf(state, variantId);
    const booked = receiptsOn(state, id).map(({ reference }) => reference || 'one with no number');
    return (
      <Layout
        title={`Receive on ${number}`}
        subtitle={`From ${labelOf(state, order.supplierId)}, at ${labelOf(state, order.locationId)}`}
        back={[number, purchasePath(id)]}
      >
        {hasLostApproval(order) ? (
          <Banner tone="warning">{LOST_APPROVAL}</Banner>
        ) : awaitsDelivery(order) ? (
          <Form action="receive" version={order.version}>
            <Card>
              <TextField
                name="reference"
                label="Delivery note number (optional)"
                hint={booked.length > 0 ? `Booked so far: ${listOf(booked)}.` : 'No delivery has been booked yet.'}
              />
              <RepeatField />
            </Card>
            <TableCard
              title="This delivery"
              hint="Received is what came in good condition, and damaged is on top of that. Short writes off units that will not come; leave out those that are to follow."
              rows={order.lines}
              columns={[
                variantColumn(state),
                figureColumn('Ordered', (line: PurchaseLine) => line.quantity),
                figureColumn('Outstanding', outstandingOn),
                ...RECEIPT_COUNTS.map((count) =>
                  unitsColumn(humanize(count), (line) => `lines.${order.lines.indexOf(line)}.${count}`, title),
                ),
              ]}
            />
            <SaveBar label="Book delivery" cancel={purchasePath(id)} />
          </Form>
        ) : (
          <Banner tone="info">
            This purchase order is {humanize(order.status).toLowerCase()}, so no delivery can be booked on it.
          </Banner>
        )}
      </Layout>
    );
  },
  actions: {
    receive: action(
      receiveDelivery,
      // A sent order's lines never change their variants or their order.
      (form, visit) => ({
        id: visit.id,
        reference: referenceFrom(form, visit),
        lines: get(visit.state, 'purchaseOrders', visit.id).lines.map(({ variantId }, index) => ({
          variantId,
          ...Object.fromEntries(RECEIPT_COUNTS.map((count) => [count, form.units(`lines.${index}.${count}`)])),
        })),
      }),
      purchasePath,
    ),
  },
};
