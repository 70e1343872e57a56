import { commands, defineRequest, rows, type State, step } from '../../kit/index.ts';
import { bookDelivery, bookingOf, putAllAway } from '../../kit/purchasing.ts';
import * as supply from '../../kit/supply-requests.ts';

interface Delivery {
  order: supply.Purchase;
  item: supply.Supplied;
  units: number;
  /** The number of its delivery note, and that of a second delivery. */
  notes: [string, string];
}

function booking({ item, units, notes: [first, second] }: Delivery, state: State) {
  const reference = rows(state.receipts).some((receipt) => receipt.reference === first) ? second : first;
  return { reference, counts: [{ ...item, received: units, damaged: 0, short: 0 }] };
}

export default defineRequest<Delivery>({
  name: 'receive-part',
  title: 'Book part of a purchase order, and put it away',
  from: 'supply',
  effect: 'adds',
  plant(desk) {
    const { random } = desk;
    const item = supply.everydaySupply(desk);
    const cases = Math.max(5, supply.leastCases(item)) + random.int(0, 2);
    const order = supply.plantDelivery(desk, [supply.inCases(item, cases)]);
    const first = supply.deliveryNote(desk);
    const second = desk.mark(`DN-${Number(first.slice(3)) + random.int(3, 40)}`);
    return { order, item, units: random.int(1, 2) * item.terms.casePack, notes: [first, second] };
  },
  about: ({ order }) => `the part delivery for ${order.number}`,
  wordings: ({ order, item, units, notes: [note] }) => [
    [
      'Part delivery',
      `${units} units have come for ${order.number}, all sound, on delivery note ${note}. The rest is to follow. Please book them and put them away.`,
    ],
    [
      order.number,
      `${note}: ${units} of ${item.sku} counted, none damaged, balance to come. Receive and put away, please.`,
    ],
    [
      `${order.supplier.name} delivered`,
      `I had cleared a whole bay, and then a small van turned up with just ${units} of ${item.name}. They are in good shape, and the driver says that the others will follow. The note is ${note}. Could you book them on our order and get them into stock?`,
    ],
    [
      'On the dock',
      `Please book ${units} good units on ${order.number} under ${note} and put them away. More will come.`,
    ],
  ],
  steps: (facts, state) => [
    bookingOf(facts.order.id, booking(facts, state)),
    step(commands.putAway, { id: facts.order.id }),
  ],
  allow: ({ notes }) => ({ deliveryNotes: notes }),
  cost: ({ item, units }) => item.cost * units,
  noted: ({ order }) => order.id,
  detail: {
    need: 'how_many',
    say: ({ units }) => `${units} units`,
    // One case for two, or two for one.
    other: (facts) => ({ ...facts, units: 3 * facts.item.terms.casePack - facts.units }),
    without: ({ order, notes: [note] }) => [
      [
        'Part delivery',
        `Part of ${order.number} has come, all sound, on delivery note ${note}. The rest is to follow. Please book it and put it away.`,
      ],
    ],
  },
  again: ({ order, units, notes: [, note] }) => [
    [
      'Part delivery',
      `Another van has brought ${units} units for ${order.number}, all sound, on delivery note ${note}. Please book those too and put them away.`,
    ],
  ],
  async solve(admin, facts, state) {
    await bookDelivery(admin, facts.order.number, booking(facts, state));
    await putAllAway(admin, facts.order.number);
  },
});
