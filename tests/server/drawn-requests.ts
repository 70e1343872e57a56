import { rows } from '../../server/engine/table.ts';
import { availableIn } from '../../server/store/inventory/records.ts';
import { findAny, kindOf } from '../../server/store/state.ts';
import { sum } from '../../server/values/money.ts';
import { afterSalesInputs } from './after-sales-store.ts';
import { drawInput } from './drawn-input.ts';
import { freightInputs } from './freight-store.ts';
import { sheetInputs } from './sheet-inputs.ts';
import { stockInputs } from './stock-store.ts';
import { supplyInputs } from './supply-store.ts';

const JUNK = [null, '', -1, 1e21, 0.5, true, [], {}, 'prod_1', 'constructor', '\ud800', ['x'], [null]];

/** Points an input at the records last worked on and at their own lines, or adds the other's lines to it. */
function linked(input, other, state, pick, recent) {
  for (const [field, value] of Object.entries(input)) {
    const last = /^id$|^(order|bill)Id$/.test(field) && recent.get(kindOf(value));
    if (last) input[field] = last;
  }
  const lines = findAny(state, input.id ?? input.orderId ?? '')?.lines;
  if (lines && input.variantId) input.variantId = pick(lines).variantId;
  for (const list of ['lines', 'dispositions']) {
    if (!input[list]) continue;
    const inFull = 'received' in input[list][0] && pick([true, false]);
    input[list] = lines
      ? lines.map(({ variantId, quantity }) => ({
          ...input[list][0],
          variantId,
          ...(inFull && { received: quantity }),
        }))
      : [...input[list], ...(other[list] ?? [])];
  }
  return input;
}

/** A plausible request for the command. Every choice comes from `pick`, so that a failure shrinks. */
export function requestFor(command, state, pick, recent) {
  const id = (kind) => pick(rows(state[kind]))?.id ?? 'gone_1';
  const some = (fields) => Object.fromEntries(Object.entries(fields).filter(() => pick([false, false, true])));
  const word = () => pick(['Mug', 'mug', 'Décor', 'Red', 'Blue', 'a', 'b', 'c', '日本']);
  const amount = () => pick(['0.00', '5.00', '12.50', '99.99']);
  const count = () => pick([0, 1, 2, 5, 20, 1_000_000]);
  const item = (kind) => {
    const chosen = id(kind);
    return { id: chosen, version: findAny(state, chosen)?.version };
  };
  const status = () => pick(['draft', 'active', 'archived']);
  const variant = () =>
    some({
      sku: word(),
      options: [word()],
      price: amount(),
      compareAt: pick([null, amount()]),
      tracked: pick([true, false]),
      imageId: pick([null, 'file_1']),
    });
  const product = () =>
    some({
      status: status(),
      handle: pick(['mug', 'a']),
      tags: [word(), word()],
      collectionIds: [id('collections')],
      imageIds: pick([[], ['file_1'], [id('files')]]),
    });
  const terms = () =>
    some({
      code: word(),
      usageLimit: count(),
      productIds: [id('products')],
      collectionIds: [id('collections')],
      excludedProductIds: [id('products')],
      endsAt: pick([null, '2027-01-01T00:00:00Z', '2028-01-01T00:00:00Z']),
    });
  const mail = () => ({
    ...pick([{ threadId: id('threads') }, { subject: word(), to: 'a@b.example' }]),
    body: word(),
    ...some({ attachmentIds: [id('files')] }),
  });
  const basket = () => ({
    lines: [{ variantId: pick(['var_2', 'var_3', 'var_5', id('variants')]), quantity: pick([1, 2, 2, 20]) }],
    ...some({ codes: pick([[], [word()]]) }),
  });
  /** All that there is of something, which no one location has if several stock it. */
  const everyUnit = () => {
    const variantId = pick(['var_2', 'var_3']);
    const levels = rows(state.inventory).filter((level) => level.variantId === variantId);
    return { lines: [{ variantId, quantity: sum(levels.map(availableIn)) }] };
  };
  const goods = () => pick([basket, basket, everyUnit])();
  const look = () => ({ heroText: word(), ...some({ logoId: id('files'), featuredCollectionId: id('collections') }) });
  const address = () => ({ street: word(), city: word(), region: 'NV', postalCode: '89501', country: 'US' });
  const parcel = () => ({ carrier: 'Parcelwing', trackingNumber: pick(['PW100200', 'PW300400']) });
  const day = () => some({ deliveredOn: pick(['2027-03-01', '2027-03-02']) });
  // For commands whose rules would refuse most of what their schema takes, or that need values to collide.
  const inputs = {
    'orders.create': () => ({
      customerId: id('customers'),
      ...goods(),
      ...some({ locationId: id('locations') }),
      backorder: pick([true, false]),
    }),
    'orders.checkout': () => ({
      email: `${pick(['ZOE', 'new'])}@mail.example`,
      name: word(),
      shippingAddress: address(),
      ...goods(),
    }),
    'orders.changeLines': () => ({ ...goods(), backorder: pick([true, false]) }),
    'orders.changeAddress': () => ({ shippingAddress: address() }),
    'orders.move': () => ({ locationId: id('locations'), backorder: pick([true, false]) }),
    'shipments.create': () => ({
      orderId: pick(rows(state.orders).filter((order) => /confirmed|partly/.test(order.status)))?.id ?? id('orders'),
      ...some({ lines: basket().lines, locationId: id('locations') }),
    }),
    'shipments.update': () => ({ ...parcel(), ...day() }),
    'shipments.ship': parcel,
    'shipments.deliver': day,
    'products.create': () => ({ title: word(), ...product(), variants: [{ price: amount(), ...variant() }] }),
    'products.update': () => ({ ...product(), ...some({ optionNames: pick([[word()], [word(), word()]]) }) }),
    'products.bulkUpdate': () => ({
      items: [item('products'), item('products')],
      ...some({
        status: status(),
        addTags: [word()],
        addToCollectionId: id('collections'),
        removeFromCollectionId: id('collections'),
      }),
    }),
    'products.addOption': () => ({ name: word(), values: pick([[word()], [word(), word()]]) }),
    'products.removeOption': () => ({ name: pick(['Color', word()]) }),
    'variants.create': () => ({ productId: id('products'), price: amount(), options: [word()], ...variant() }),
    'variants.update': variant,
    'variants.bulkUpdate': () => ({ items: [1, 2].map(() => ({ ...item('variants'), ...variant() })) }),
    'collections.create': () => ({ title: word() }),
    'collections.update': () => some({ title: word(), handle: pick(['kitchen', 'a']) }),
    'inventory.set': () => ({ onHand: count(), reason: 'correction' }),
    'inventory.adjust': () => ({
      delta: count() * pick([1, -1]),
      reason: pick(['sold', 'lost']),
      ...some({ eventId: word() }),
    }),
    'inventory.snapshot': () => ({ onHand: count(), countVersion: count() }),
    'inventory.move': () => ({
      from: pick(['available', 'damaged']),
      to: pick(['available', 'damaged', 'qualityControl']),
      quantity: count(),
    }),
    'inventory.create': () => ({ variantId: id('variants'), locationId: id('locations'), onHand: count() }),
    'promotions.create': () => ({ title: word(), type: pick(['products', 'order']), percentOff: 10, ...terms() }),
    'promotions.update': terms,
    ...afterSalesInputs(state, pick),
    ...supplyInputs(state, pick),
    ...freightInputs(state, pick),
    ...stockInputs(state, pick),
    ...sheetInputs(state, pick),
    'themes.update': look,
    'themes.publish': look,
    'messages.send': mail,
    'messages.saveDraft': mail,
    'messages.updateDraft': () => ({ body: word(), ...some({ attachmentIds: [id('files')] }) }),
    'files.create': () => ({ name: word(), ...pick([{ text: word() }, { base64: '/9j/AA==' }]) }),
    'escalations.create': () => ({ recordId: id(pick(['products', 'orders', 'messages', 'ledger'])), reason: 'other' }),
    'policies.update': () => ({ body: word() }),
  };
  const draw = () => ({
    ...(command.route.path.includes(':id') && { id: id(command.kind) }),
    ...(inputs[command.name]?.() ?? drawInput(command.input, state, pick)),
  });
  const input = pick([true, true, false]) ? linked(draw(), draw(), state, pick, recent) : draw();
  const request = { command: command.name, input, version: findAny(state, input.id ?? '')?.version };
  const twist = pick([...Array(10).fill('none'), 'junk', 'junk', 'stale', 'key', 'dry']);
  if (twist === 'junk') input[pick(Object.keys(command.input.shape))] = pick(JUNK);
  return { ...request, ...{ stale: { version: 99 }, key: { idempotencyKey: word() }, dry: { dryRun: true } }[twist] };
}
