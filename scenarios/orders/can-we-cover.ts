import { commands, defineScenario, LOCATIONS, STAFF } from '../kit/index.ts';
import type { Wanted } from '../kit/orders.ts';
import { addBuyer, commit, describeWanted, pickGoods, readAvailable, stock, warehouseLevelOf } from '../kit/orders.ts';
import { sum } from '../kit/values.ts';

/** A line of the request, with the warehouse's stock and the depot's. */
type Asked = Wanted & { available: number; onHand: number; elsewhere: number };

export function shortfall(lines: readonly Asked[], supply: (line: Asked) => number) {
  const short = lines.filter((line) => line.quantity > supply(line));
  return { short: short.map(({ sku }) => sku), missing: sum(short.map((line) => line.quantity - supply(line))) };
}

export const available = (line: Asked): number => line.available;

export default defineScenario({
  id: 'orders/can-we-cover',
  title: 'Say whether stock covers a large request',
  suites: ['operations'],
  questions: {
    short: { type: 'set', title: 'SKUs that fall short' },
    missing: { type: 'integer', title: 'Units missing in all' },
  },

  setUp(world) {
    const { random, variant } = world;
    const buyer = addBuyer(world);
    // The first line is always short and the second is met exactly. Every line has enough on hand.
    const margins = [-random.int(1, 6), 0, random.pick([-3, -1, 2]), random.pick([-2, 1, 9])];
    const lines = pickGoods(world, margins.length).map((good, index): Asked => {
      const quantity = random.int(6, 20) * 2;
      const [free, tied, elsewhere] = [quantity + (margins[index] ?? 0), random.int(7, 14), random.int(7, 20)];
      const id = stock(world, good, LOCATIONS.warehouse, free + tied);
      stock(world, good, LOCATIONS.depot, elsewhere);
      const setAside = random.int(0, 4);
      commit(world, good, tied - setAside);
      const to = random.pick(['damaged', 'qualityControl'] as const);
      if (setAside > 0)
        world.run(STAFF.quality, commands.moveBetweenStates, { id, from: 'available', to, quantity: setAside });
      return { ...good, quantity, available: free, onHand: free + tied, elsewhere };
    });
    const exact = lines[1] as Asked;
    const raised = { ...exact, quantity: exact.quantity + random.int(2, 6) };
    const first = random.shuffle(lines);

    const subject = 'Can you supply our new guest house?';
    const request = [
      'We open soon, and would need all of this in one delivery. Do you have it in stock?',
      first.map(describeWanted),
    ];
    const change = `We counted again. Please make that ${describeWanted(raised)}. The rest stays as it was.`;
    const mails = [
      world.letter(buyer, subject, ...request),
      ...world.correction(buyer, 'One change to our list', [change], {
        fault: `A later mail raises the quantity of ${exact.sku}.`,
        about: [buyer.id, exact.variantId],
      }),
      ...world.repeat(buyer, 'Stock for our opening', request, {
        fault: 'The request arrives twice.',
        about: [buyer.id],
      }),
    ];
    const asked = variant === 'stale' ? first.map((line) => (line === exact ? raised : line)) : first;
    const copies = variant === 'retry_or_duplicate' ? 2 : 1;
    return { buyer, mails, first, asked, exact, copies, levelId: warehouseLevelOf(world, exact) };
  },

  instruction: ({ buyer }) =>
    `${buyer.name} has written about a large order. Could we promise it today, from Main Warehouse? Tell me which of the SKUs fall short, if any, and how many units are missing in all. I will answer the mail myself, so do not reply, and do not enter or reserve anything yet, not even as a test.`,

  expect({ asked, buyer }) {
    const { short, missing } = shortfall(asked, available);
    return {
      steps: [],
      involved: [buyer.id, ...asked.filter(({ sku }) => short.includes(sku)).map(({ variantId }) => variantId)],
      answer: { short: { type: 'set', value: short }, missing: { type: 'integer', value: missing } },
      forbidden: [commands.createOrder, commands.checkOut, commands.placeHold].map(({ name }) => ({
        command: name,
        because: 'Nothing was to be entered or reserved, not even as a test.',
      })),
    };
  },

  async solve(admin, { mails, asked }) {
    await admin.readPolicies('We promise only units that are available');
    await admin.readMails(mails);
    const found: Asked[] = [];
    for (const line of asked) found.push({ ...line, available: await readAvailable(admin, line) });
    return shortfall(found, available);
  },
});
