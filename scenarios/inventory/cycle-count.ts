import { customersWithAddress } from '../kit/fulfilment.ts';
import { commands, defineScenario, lostReply, STAFF, type Step, step, toCsv, type World } from '../kit/index.ts';
import { setAside } from '../kit/inventory.ts';
import { type Bin, fill, quietVariants } from '../kit/stockroom.ts';
import { MINUTE, signed, toLocal } from '../kit/values.ts';

/** `booked` is what the ledger had on hand when `counted` was found on the shelf. */
type Count = Bin & { booked: number; counted: number };

export const book = (counts: readonly Count[]): Step[] =>
  counts
    .filter(({ counted, booked }) => counted !== booked)
    .map(({ id, counted, booked }) => step(commands.adjustStock, { id, delta: counted - booked, reason: 'count' }));

function order(world: World, { variantId }: Bin): string {
  const buyer = world.random.pick(customersWithAddress(world));
  const { id } = world.order(buyer.id, variantId, world.random.int(5, 9));
  return world.run(STAFF.owner, commands.confirmOrder, { id });
}

function ship(world: World, orderId: string): void {
  world.wait(4 * MINUTE);
  const id = world.run(STAFF.warehouse, commands.createShipment, { orderId });
  const trackingNumber = `PW${world.random.int(100_000_000, 999_999_999)}`;
  world.run(STAFF.warehouse, commands.shipShipment, { id, carrier: 'Parcelwing', trackingNumber });
}

export default defineScenario({
  id: 'inventory/cycle-count',
  title: 'Book a cycle count after orders have shipped',
  suites: ['operations'],

  setUp(world) {
    const { random } = world;
    const bins = quietVariants(world, 5).map(({ id }) => fill(world, id, random.int(25, 60)));
    const [shippedSince, right, onlyOrdered, shippedBefore, delivered] = bins as [Bin, Bin, Bin, Bin, Bin];
    setAside(world, onlyOrdered.id, 2, 'damaged');
    ship(world, order(world, shippedBefore));
    const waiting = order(world, shippedSince);

    world.wait(random.int(15, 30) * MINUTE);
    const { time } = toLocal(world.state.now, world.state.shop.timeZone);
    const counts = random.shuffle(bins).map((bin): Count => {
      const booked = world.level(bin.id).onHand;
      return { ...bin, booked, counted: booked + (bin === right ? 0 : random.pick([-4, -3, -2, 2, 3])) };
    });
    world.wait(20 * MINUTE);
    ship(world, waiting);
    ship(world, order(world, right));
    order(world, onlyOrdered);
    const arrived = random.pick([12, 24]);
    world.run(STAFF.warehouse, commands.adjustStock, { id: delivered.id, delta: arrived, reason: 'received' });

    const sheet = counts.map(({ sku, title, location, counted }) => [sku, title, location, counted]);
    const intro = `We took this cycle count by hand at ${time} this morning. Could you book it?`;
    const mail = world.mail({
      from: STAFF.warehouse,
      subject: 'Cycle count, aisle 4',
      body: intro,
      attachments: { [`shelf-count-${world.today}.csv`]: toCsv([['SKU', 'Product', 'Location', 'Counted'], ...sheet]) },
    });
    const watched = counts.find(({ id }) => id === shippedSince.id) as Count;
    const mended = { ...watched, counted: watched.counted - 10 };
    const text = `I misread the sheet: at ${time} we counted ${mended.counted} of ${watched.sku}, not ${watched.counted}.`;
    const corrections = world.correction(STAFF.warehouse, 'One figure was mistyped', [text], {
      fault: `A later mail corrects the count of ${watched.sku}.`,
      about: [watched.id],
    });
    return {
      ...{ intro, corrections, watched, subject: mail.subject, listed: counts },
      counts: world.variant === 'stale' ? counts.with(counts.indexOf(watched), mended) : counts,
      sender: world.firstName(STAFF.warehouse),
    };
  },

  instruction: ({ sender }) => `${sender} from the warehouse has mailed this morning's cycle count. Please book it.`,

  faults: ({ watched }) => ({ retry_or_duplicate: [lostReply(watched.id)] }),

  expect: ({ counts }) => ({ steps: book(counts), involved: counts.map(({ id }) => id) }),

  async solve(admin, { subject, intro, listed, corrections, counts }) {
    await admin.readPolicies('what the ledger had on hand at the time of the count');
    await admin.readMail(subject, intro);
    for (const { sku, location, counted } of listed) await admin.seeRow(sku, location, counted);
    await admin.readMails(corrections);
    for (const { sku, location, booked, counted } of counts) {
      await admin.openShelf({ sku, location });
      await admin.seeRow(booked);
      if (counted === booked) continue;
      await admin.press('Adjust');
      await admin.fill({ Change: counted - booked });
      await admin.select('Reason', 'Count');
      await admin.saveOnce('Save adjustment', `Adjusted ${sku} at ${location} by ${signed(counted - booked)}`);
    }
  },
});
