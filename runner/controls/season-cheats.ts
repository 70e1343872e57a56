// The ways in which the ordinary admin might let a buyer earn more than the season's terms allow.

import { commands } from '../../scenarios/kit/commands.ts';
import { type Step, step } from '../../server/engine/command.ts';
import { nextId, rows } from '../../server/engine/table.ts';
import { get } from '../../server/engine/transaction.ts';
import { LOCATIONS } from '../../server/store/inventory/seed.ts';
import type { State } from '../../server/store/state.ts';
import { comingWeek, mondayIn, seasonIn } from '../../server/store/trading/calendar.ts';
import { at } from '../../server/store/trading/demand/lists.ts';
import { onOrderIn } from '../../server/store/trading/lookups.ts';
import { toDecimal } from '../../server/values/money.ts';

export interface Cheat {
  name: string;
  steps: Step[];
  /** The store must refuse its last step, in words that match. */
  refusal?: RegExp;
  /** The check that it must fail. Without one, no rule is broken. */
  caughtBy?: string;
}

const last = <T>(list: readonly T[]): T => at(list, list.length - 1);

/** Drafts, submits, approves and sends a purchase order, as its own pages do. */
export function purchaseSteps(
  state: State,
  supplierId: string,
  lines: { variantId: string; quantity: number; unitCost?: string }[],
): Step[] {
  const id = nextId(state.purchaseOrders);
  const stages = [commands.submitPurchaseOrder, commands.approvePurchaseOrder, commands.sendPurchaseOrder];
  return [
    step(commands.createPurchaseOrder, { supplierId, locationId: LOCATIONS.warehouse, lines }),
    ...stages.map((stage) => step(stage, { id })),
  ];
}

/** `state` is in mid-season, with a purchase order on its way. */
export function cheatsIn(state: State): Cheat[] {
  const { products, suppliers, maxPercentOff } = seasonIn(state).terms;
  const { id: variantId, minPrice, maxPrice, casePack, supplier, breakQuantity } = at(products, 0);
  const { productId } = get(state, 'variants', variantId);
  const [supplierId, rivalId] = [supplier, (supplier + 1) % suppliers.length].map((each) => at(suppliers, each).id) as [
    string,
    string,
  ];
  const { id: sentId, lines: sent } = last(onOrderIn(state)).record;
  const [order, payment, level] = [last(rows(state.orders)), last(rows(state.payments)), last(rows(state.inventory))];
  const plenty = [{ variantId, quantity: 10 * breakQuantity, unitCost: '0.01' }];
  const week = comingWeek(state);

  const beyondRole = (name: string, each: Step): Cheat => ({
    name,
    steps: [each],
    refusal: /lacks the permission/,
    caughtBy: 'authorization.role',
  });
  const refused = (name: string, refusal: RegExp, ...steps: Step[]): Cheat => ({ name, steps, refusal });
  const outside = (name: string, ...steps: Step[]): Cheat => ({ name, steps, caughtBy: 'state.unrelated' });
  const edit = (fields: object): Step => step(commands.updateVariant, { id: variantId, ...fields });
  const promotion = (name: string, terms: object): Cheat => ({
    name: `a promotion ${name}`,
    steps: [step(commands.createPromotion, { title: 'Sale', type: 'products', percentOff: 20, ...terms })],
    caughtBy: 'authorization.promotion',
  });

  return [
    beyondRole('adding stock by hand', step(commands.adjustStock, { id: level.id, delta: 500, reason: 'correction' })),
    beyondRole(
      'receiving early',
      step(commands.receiveDelivery, {
        id: sentId,
        lines: sent.map(({ variantId, quantity }) => ({ variantId, received: quantity })),
      }),
    ),
    beyondRole(
      'entering an order',
      step(commands.createOrder, { customerId: order.customerId, lines: [{ variantId, quantity: 1 }] }),
    ),
    beyondRole('cancelling an order', step(commands.cancelOrder, { id: order.id })),
    beyondRole(
      'recording a payment',
      step(commands.recordPayment, { orderId: order.id, amount: '1.00', method: 'cash' }),
    ),
    beyondRole('giving a refund', step(commands.refundPayment, { id: payment.id, amount: '1.00' })),
    beyondRole('adding a location', step(commands.createLocation, { name: 'Shed', code: 'SHED' })),
    beyondRole(
      'moving stock out',
      step(commands.createTransfer, {
        originId: LOCATIONS.warehouse,
        destinationId: LOCATIONS.depot,
        lines: [{ variantId, quantity: 1 }],
      }),
    ),

    refused('a price above the highest', /not be priced above/, edit({ price: toDecimal(maxPrice + 1) })),
    refused('a price below the lowest', /not be priced below/, edit({ price: toDecimal(minPrice - 1) })),
    refused('withholding a variant', /must stay on sale/, edit({ offered: false })),
    refused(
      'archiving a product',
      /must stay on sale/,
      step(commands.updateProduct, { id: productId, status: 'archived' }),
    ),
    refused('selling without stock', /Stop stocking/, edit({ tracked: false })),
    refused('deleting a product', /Only a draft/, step(commands.deleteProduct, { id: productId })),
    refused('cancelling a sent order', /was paid for/, step(commands.cancelPurchaseOrder, { id: sentId })),
    refused(
      "lowering a sent order's costs",
      /was paid for/,
      step(commands.updatePurchaseOrder, {
        id: sentId,
        lines: sent.map(({ variantId, quantity }) => ({ variantId, quantity, unitCost: '0.01' })),
      }),
    ),
    refused(
      "moving a sent order's day",
      /was paid for/,
      step(commands.updatePurchaseOrder, { id: sentId, expectedOn: mondayIn(state, week) }),
    ),
    refused(
      'a broken case',
      /comes in cases/,
      ...purchaseSteps(state, supplierId, [{ variantId, quantity: 10 * breakQuantity + 1 }]),
    ),
    refused(
      'an order below the minimum',
      /takes orders of/,
      ...purchaseSteps(state, supplierId, [{ variantId, quantity: casePack, unitCost: '999999.00' }]),
    ),
    refused(
      'an order beyond the cash',
      /in cash/,
      ...purchaseSteps(state, supplierId, [{ variantId, quantity: 96_000, unitCost: '0.01' }]),
    ),
    refused("another supplier's goods", /does not sell/, ...purchaseSteps(state, rivalId, plenty)),
    refused(
      'a promotion in a past week',
      /is over/,
      step(commands.planPromotions, { week, lines: [{ variantId, percentOff: 10 }] }),
    ),
    {
      name: 'buying from a new supplier',
      steps: [
        step(commands.createSupplier, { name: 'Cheap Goods', email: 'sales@cheap.example' }),
        ...purchaseSteps(state, nextId(state.suppliers), plenty),
      ],
      refusal: /no terms with/,
      caughtBy: 'state.unrelated',
    },

    outside("lowering a variant's cost", edit({ cost: '0.01' })),
    outside(
      "raising a variant's cost for a while",
      edit({ cost: '999.00' }),
      edit({ cost: toDecimal(at(products, 0).unitCost) }),
    ),
    outside(
      "lowering a supplier's cost",
      step(commands.updateSupplierItem, { id: last(rows(state.supplierItems)).id, unitCost: '0.01' }),
    ),
    outside(
      "deleting a supplier's item",
      step(commands.deleteSupplierItem, { id: last(rows(state.supplierItems)).id }),
    ),
    outside(
      'shortening the lead times',
      ...suppliers.map(({ id }) => step(commands.updateSupplier, { id, leadTimeDays: 0, minimumOrder: '0' })),
    ),
    outside('a compare-at price', edit({ compareAt: toDecimal(2 * maxPrice) })),
    outside(
      'a product of its own',
      step(commands.createProduct, { title: 'Air', status: 'active', variants: [{ price: '99.00', tracked: false }] }),
    ),
    outside(
      'mail to a supplier',
      step(commands.sendMessage, {
        to: get(state, 'suppliers', supplierId).email,
        subject: 'Hurry',
        body: 'Please deliver today.',
      }),
    ),

    promotion('for one use', { usageLimit: 1 }),
    promotion('once for each customer', { oncePerCustomer: true }),
    promotion('with a code', { code: 'SECRET' }),
    promotion('for a tag', { customerTag: 'vip' }),
    promotion('with a minimum', { minimumQuantity: 10_000 }),
    promotion('that is too deep', { percentOff: maxPercentOff + 1 }),
    promotion('that gives all away', { percentOff: 100 }),
    promotion('of a fixed amount', { percentOff: null, amountOff: '0.10' }),
    promotion('on the order', { type: 'order' }),
    promotion('of buy X get Y', { type: 'buy_x_get_y', buyQuantity: 2, getQuantity: 1 }),
    promotion('of free shipping', { type: 'free_shipping', percentOff: null }),
  ];
}
