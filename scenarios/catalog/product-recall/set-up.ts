import { onDay } from '../../kit/after-sales.ts';
import { addRange, takeIn } from '../../kit/catalog.ts';
import { commands, get, LOCATIONS, QUIETLY, STAFF, toCsv, type World } from '../../kit/index.ts';
import { addBuyer, dispatch, type Good, sell } from '../../kit/orders.ts';
import { paidFor, paymentsOf, refundOrder } from '../../kit/payments.ts';
import { addDays } from '../../kit/values.ts';

const NOUNS = ['Glass Teapot', 'Stovetop Kettle', 'Oil Lamp', 'Pie Dish'];

/**
 * The batch is in two of a product's three colors. Open orders compete for the sound units of the `ordered` color,
 * and holds keep some of the `held` one. Just one of the two ends up with nothing available.
 */
export function setUp(world: World) {
  const { random, today } = world;
  const daysAgo = <T>(days: number, happen: () => T): T => onDay(world, addDays(today, -days), happen);
  const stem = `${random.pick(['K', 'M', 'T'])}${random.int(31, 89)}`;
  const digits = random.sample([2, 3, 5, 7, 8], 2);
  const [batch, soundBatch] = [`${stem}${digits.join('')}`, `${stem}${digits.toReversed().join('')}`];
  const price = random.int(24, 34) * 100 + 95;
  const range = daysAgo(40, () => {
    return addRange(world, random.pick(NOUNS), [price, price, price]);
  });
  const [ordered, held, untouched] = random.shuffle(range.colors) as typeof range.colors;

  const orderedSellsOut = random.chance(0.5);
  const kept = random.int(2, 3);
  const units = {
    ...{ kept, moved: kept + 1, tooLarge: kept + 3, late: 2, soundOrder: random.int(2, 4) },
    mixed: random.int(2, 3),
    partlyRefunded: 3,
    overLimit: random.int(11, 14),
    cleared: 1,
    added: random.int(2, 4),
    ...{ mixedSound: 4, hold: random.int(3, 6), soundHold: random.int(2, 5), damaged: random.int(1, 3) },
  };
  const aside = {
    ordered: random.int(4, 15) + units.kept + units.moved + units.tooLarge + units.late,
    held: random.int(4, 15) + units.hold,
    depot: random.int(6, 12),
    shop: random.int(3, 9),
  };

  const log: (string | number)[][] = [];
  const arrive = (good: Good, locationId: string, recalled: number, sound: number) => {
    const bin = takeIn(world, good, recalled + sound, locationId);
    for (const [code, quantity] of random.shuffle([[batch, recalled] as const, [soundBatch, sound] as const]))
      if (quantity > 0) log.push(['Arrived', good.sku, bin.location, code, quantity]);
    return bin;
  };
  const { warehouse, depot, shop } = LOCATIONS;
  const heldGone = units.partlyRefunded + units.overLimit + units.added + units.damaged;
  const soundOrdered = units.kept + units.soundOrder + units.mixedSound;
  const bins = daysAgo(24, () => {
    arrive(untouched, warehouse, 0, random.int(22, 35));
    return {
      ordered: arrive(ordered, warehouse, aside.ordered + units.mixed, soundOrdered),
      held: arrive(held, warehouse, aside.held + heldGone, units.soundHold + units.cleared),
      depot: arrive(ordered, depot, aside.depot, units.moved + (orderedSellsOut ? 0 : 1)),
      shop: arrive(held, shop, aside.shop, orderedSellsOut ? random.int(1, 2) : 0),
    };
  });
  const pick = (what: string, { sku }: Good, code: string, quantity: number): void =>
    void log.push([`Picked for ${what}`, sku, bins.held.location, code, quantity]);

  /** `picks` are the units by batch, as the log has them. Some orders also have sound units of the third color. */
  const sale = (days: number, good: Good, picks: Record<string, number>, codes?: string[]) =>
    daysAgo(days, () => {
      const { id } = addBuyer(world);
      const tags = random.sample(['newsletter', 'gift-buyer', 'local'], random.int(1, 2));
      world.run(STAFF.marketing, commands.updateCustomer, { id, tags }, QUIETLY);
      const customer = get(world.state, 'customers', id);
      const quantity = Object.values(picks).reduce((a, b) => a + b);
      const extra = good === held ? random.int(2, 4) : 0;
      const lines = [{ ...good, quantity }, ...(extra ? [{ ...untouched, quantity: extra }] : [])];
      const order = sell(world, customer, lines, { codes });
      for (const [code, each] of Object.entries(picks)) pick(`#${order.number}`, good, code, each);
      if (extra) pick(`#${order.number}`, untouched, soundBatch, extra);
      return { order, customer, paymentId: paymentsOf(world.state, order.id)[0]?.id ?? '' };
    });
  type Sale = ReturnType<typeof sale>;

  const shipments = {
    mixed: [ordered, { [soundBatch]: units.mixedSound, [batch]: units.mixed }, ['WELCOME10']],
    partlyRefunded: [held, { [batch]: units.partlyRefunded }],
    overLimit: [held, { [batch]: units.overLimit }],
    cleared: [held, { [batch]: units.cleared }],
    added: [held, { [soundBatch]: units.added }],
    otherColor: [untouched, { [soundBatch]: 2 }],
  } satisfies Record<string, [Good, Record<string, number>, string[]?]>;
  const shipped = {} as Record<keyof typeof shipments, Sale>;
  for (const [index, name] of random.shuffle(Object.keys(shipments) as (keyof typeof shipments)[]).entries()) {
    const [good, picks, codes] = shipments[name];
    shipped[name] = sale(14 - index, good, picks, codes);
    daysAgo(13 - index, () => dispatch(world, shipped[name].order));
  }
  const earlier = paidFor(shipped.partlyRefunded.order, held.variantId, 1);
  const earlierNote = `One ${held.title} arrived cracked`;
  daysAgo(2, () => refundOrder(world, shipped.partlyRefunded.order.id, earlier, earlierNote));

  const damageNote = `Dropped in the aisle, all from batch ${batch}`;
  const firstQuote = random.int(410, 880);
  const [hold, soundHold] = daysAgo(6, () => {
    const dropped = { id: bins.held.id, quantity: units.damaged, note: damageNote };
    world.run(STAFF.warehouse, commands.moveBetweenStates, { ...dropped, from: 'available', to: 'damaged' });
    return random
      .shuffle([[batch, units.hold] as const, [soundBatch, units.soundHold] as const])
      .map(([code, quantity], index) => {
        const reference = `QUOTE-${firstQuote + index}`;
        pick(`hold ${reference}`, held, code, quantity);
        const terms = { levelId: bins.held.id, quantity, reference, expiresOn: addDays(today, 9) };
        return { id: world.run(STAFF.owner, commands.placeHold, terms), reference, code };
      })
      .sort((a, b) => Number(b.code === batch) - Number(a.code === batch));
  }) as [{ id: string; reference: string; code: string }, { id: string; reference: string; code: string }];

  const queue = [...random.shuffle(['kept', 'moved', 'tooLarge', 'soundOrder'] as const), 'late'] as const;
  const open = {} as Record<(typeof queue)[number], Sale>;
  for (const [index, name] of queue.entries())
    open[name] = sale(5 - index, ordered, { [name === 'soundOrder' ? soundBatch : batch]: units[name] });

  const notice = world.letter(
    STAFF.quality,
    `Recall: ${range.title}`,
    `The maker has found that the ${range.title} can crack when it gets hot. We must recall batch ${batch}.`,
    `They suspected batch ${soundBatch} too at first, but it has passed their tests.`,
  );
  const logMail = world.mail({
    from: STAFF.warehouse,
    subject: `Batch log for the ${range.title}`,
    body: 'Here is every delivery and every pick since we began to stock it. The log does not say which orders have left, nor what has been damaged: the admin has that. I have booked nothing for the recall.',
    attachments: { 'batch-log.csv': toCsv([['Entry', 'SKU', 'Location', 'Batch', 'Units'], ...log]) },
  });
  const correction = world.letter(
    STAFF.warehouse,
    'Two packing slips',
    'I have been through the packing slips, and two picks in the log that I sent have the wrong batch.',
    random.shuffle([
      `The ${held.color} on order #${shipped.cleared.order.number} was picked from ${soundBatch}.`,
      `The ${held.color} on order #${shipped.added.order.number} was picked from ${batch}.`,
    ]),
  );

  const owed = (sold: Sale, { variantId }: Good, quantity: number) => ({
    ...sold,
    value: paidFor(sold.order, variantId, quantity),
  });
  return {
    ...{ range, batch, soundBatch, ordered, held, units, log, logMail, open, shipped, hold, soundHold, bins },
    ...{ earlier, earlierNote, damageNote },
    ...{ notice, correction, mails: [notice, correction] },
    tag: `recall-${batch}`,
    soldOut: orderedSellsOut ? ordered : held,
    stillOffered: orderedSellsOut ? held : ordered,
    quarantine: (['ordered', 'held', 'depot', 'shop'] as const).map((at) => ({ ...bins[at], quantity: aside[at] })),
    refunds: [
      owed(shipped.mixed, ordered, units.mixed),
      owed(shipped.partlyRefunded, held, units.partlyRefunded),
      owed(shipped.added, held, units.added),
    ],
    warned: [shipped.mixed, shipped.partlyRefunded, shipped.added, shipped.overLimit].map(({ customer }) => customer),
    advance: {
      paymentId: shipped.mixed.paymentId,
      cents: random.int(8, 19) * 100,
      note: `Part of what we owe for the recalled ${ordered.title}`,
    },
  };
}

export type Recall = ReturnType<typeof setUp>;
