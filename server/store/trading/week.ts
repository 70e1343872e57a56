// What shoppers and the warehouse do each week. The hidden side of the market comes in as these actions' input, which no
// interface shows, and never enters the state.

import { z } from 'zod';
import { defineAction } from '../../engine/command.ts';
import { rows, slotOf } from '../../engine/table.ts';
import type { Transaction } from '../../engine/transaction.ts';
import { listOf, plural } from '../../values/text.ts';
import { LOCATIONS } from '../inventory/seed.ts';
import { labelOf } from '../labels.ts';
import { confirmOrder } from '../orders/commands.ts';
import { placeOrder } from '../orders/placing.ts';
import { isOpen, type Order } from '../orders/records.ts';
import { completePayment, recordPayment } from '../payments/commands.ts';
import { putAway, receiveDelivery } from '../purchasing/receipt-commands.ts';
import { createShipment, shipShipment } from '../shipments/commands.ts';
import type { State } from '../state.ts';
import { comingWeek, mondayIn, seasonIn } from './calendar.ts';
import { holdingCost, type Market, type Memory, type Offer, shop, type Terms } from './demand/index.ts';
import { at } from './demand/lists.ts';
import { askingOf, FRESH_MEMORY, remember } from './demand/shoppers.ts';
import { onOrderIn, type Purchase, stockIn } from './lookups.ts';
import { offersAt } from './offers.ts';

/** What shoppers remember after these weeks. */
export const memoryAfter = (terms: Terms, weeks: readonly { lines: readonly Offer[] }[]): Memory[] =>
  weeks.reduce(
    (memory, { lines }) => askingOf(terms, lines).map((asking, product) => remember(asking, at(memory, product))),
    terms.products.map(() => FRESH_MEMORY),
  );

/** An order has one product, since two promotions that do not combine could not both apply to it. */
function buy(tx: Transaction, variantId: string, quantity: number): void {
  const orderId = placeOrder(tx, { customerId: tx.actor, lines: [{ variantId, quantity }] }, LOCATIONS.warehouse);
  const { total: amount } = tx.get('orders', orderId);
  if (amount > 0) completePayment.run(tx, { id: recordPayment.run(tx, { orderId, amount, method: 'card' }) as string });
}

export const goShopping = defineAction({
  name: 'season.shop',
  input: z.strictObject({ market: z.custom<Market>(), luck: z.array(z.number()).readonly() }),
  run(tx, { market, luck }) {
    const { state } = tx;
    const { terms } = seasonIn(state);
    const [week, offers, stock] = [comingWeek(state), offersAt(state, state.now), stockIn(state)];
    const { sold } = shop(
      terms,
      market,
      { week, offers, stock, memory: memoryAfter(terms, rows(state.salesWeeks)) },
      luck,
    );
    for (const [product, { id }] of terms.products.entries()) if (at(sold, product) > 0) buy(tx, id, at(sold, product));
    const left = stockIn(tx.state);
    const lines = terms.products.map(({ id: variantId }, product) => ({
      ...{ variantId, ...at(offers, product) },
      ...{ sold: at(sold, product), soldOut: at(left, product) === 0 },
    }));
    return tx.insert('salesWeeks', { week, startsOn: mondayIn(state, week), lines, holding: holdingCost(terms, left) })
      .id;
  },
  summarize: (_input, state) => `Placed the orders of week ${comingWeek(state) + 1}`,
});

const toShip = (state: State): Order[] => rows(state.orders).filter(isOpen);

export const shipOrders = defineAction({
  name: 'season.ship',
  input: z.strictObject({}),
  run: (tx) =>
    toShip(tx.state).map(({ id: orderId, number }) => {
      confirmOrder.run(tx, { id: orderId });
      const id = createShipment.run(tx, { orderId }) as string;
      return shipShipment.run(tx, { id, carrier: 'Parcelwing', trackingNumber: `PW${700_000 + number}` }) as string;
    }),
  summarize: (_input, state) => `Shipped ${plural(toShip(state).length, 'order')}`,
});

const arrivals = z.strictObject({
  lateWeeks: z.array(z.array(z.int()).readonly()).describe('By the week of sending, and then by supplier'),
});

const arriving = (state: State, { lateWeeks }: z.output<typeof arrivals>): Purchase[] =>
  onOrderIn(state).filter(
    ({ supplier, sentWeek, dueWeek }) =>
      dueWeek <= comingWeek(state) && dueWeek + at(at(lateWeeks, sentWeek), supplier) <= comingWeek(state),
  );

export const receiveOrders = defineAction({
  name: 'season.receive',
  input: arrivals,
  run: (tx, input) =>
    arriving(tx.state, input).map(({ record: { id, lines } }) => {
      const counted = lines.map(({ variantId, quantity }) => ({ variantId, received: quantity, damaged: 0, short: 0 }));
      receiveDelivery.run(tx, { id, reference: `DN-${40_001 + slotOf(id)}`, lines: counted });
      return putAway.run(tx, { id }) as string;
    }),
  summarize(input, state) {
    const names = arriving(state, input).map(({ record }) => labelOf(state, record.id));
    return names.length > 0 ? `Received ${listOf(names)}` : 'Had no deliveries to receive';
  },
});
