import type { Shelf, Step, World } from '../kit/index.ts';
import { commands, defineScenario, get, lostReply, STAFF, step } from '../kit/index.ts';
import type { MANUAL_REASONS } from '../kit/inventory.ts';
import { mailSheet, readSheets } from '../kit/sheets.ts';
import { humanize, MINUTE, signed, sum } from '../kit/values.ts';

type Movement = Shelf & { eventId: string; delta: number; reason: (typeof MANUAL_REASONS)[number] };

export const book = ({ id, delta, reason, eventId }: Movement): Step =>
  step(commands.adjustStock, { id, delta, reason, eventId });

const HEADER = ['Event id', 'SKU', 'Location', 'Change', 'Reason'];

function cellsOf({ eventId, sku, location, delta, reason }: Movement): string[] {
  return [eventId, sku, location, signed(delta), humanize(reason)];
}

const mailMovements = (world: World, subject: string, body: string, file: string, lines: readonly Movement[]) =>
  mailSheet(world, { from: STAFF.warehouse, subject, body }, file, [HEADER, ...lines.map(cellsOf)]);

export default defineScenario({
  id: 'inventory/apply-stock-events',
  title: "Book the day's stock movements",
  suites: ['smoke', 'core'],
  questions: { onHand: { type: 'integer', title: 'Units on hand afterwards' } },

  setUp(world) {
    const { random, variant, today } = world;
    const [watched, delivered, broken, returned] = world.pickShelves(4) as [Shelf, Shelf, Shelf, Shelf];
    let serial = random.int(20_000, 89_000);
    const event = (shelf: Shelf, delta: number, reason: Movement['reason']): Movement => {
      serial += random.int(1, 9);
      return { ...shelf, eventId: `EV-${serial}`, delta, reason };
    };
    // Seed 0 is the worked example: 5 on hand, event A (-1) twice, then event B (-1).
    world.stockOnly(world.level(watched.id).variantId, world.seed === 0 ? 5 : random.int(4, 6), watched.id);
    world.setOnHand(broken.id, random.int(8, 30));
    const sale = event(watched, world.seed === 0 ? -1 : -random.int(1, 2), 'sold');
    const delivery = event(delivered, random.pick([18, 24, 36]), 'received');
    const listed = random.shuffle([
      sale,
      delivery,
      event(broken, -random.int(2, 5), 'damaged'),
      event(returned, random.int(1, 3), 'returned'),
    ]);
    const lookAlike = event(watched, sale.delta, sale.reason);
    const corrected = { ...delivery, delta: delivery.delta - 6 };

    world.wait(90 * MINUTE);
    const intro = 'The movements so far today are attached. None of them is booked yet.';
    const sheets = [mailMovements(world, "Today's stock movements", intro, `movements-${today}.csv`, listed)];
    const text = `We have unpacked the delivery of ${delivery.sku}. Event ${delivery.eventId} should be ${signed(corrected.delta)}, not ${signed(delivery.delta)}.`;
    const corrections = world.correction(STAFF.warehouse, 'The delivery is unpacked', [text], {
      fault: `A later mail corrects event ${delivery.eventId}.`,
      about: [delivery.id],
    });
    const movements = listed.map((each) => (variant === 'stale' && each === delivery ? corrected : each));
    if (variant === 'retry_or_duplicate') {
      const subject = 'From the scanner';
      const body = 'The scanner lost its connection and then sent this.';
      sheets.push(mailMovements(world, subject, body, `movements-${today}-b.csv`, [sale, lookAlike]));
      movements.push(lookAlike);
      const fault = `Event ${sale.eventId} arrives twice, beside ${lookAlike.eventId}, which only looks the same.`;
      world.plant(fault, { about: [sale.id] });
    }
    return { movements, listed, sheets, corrections, watched, delivery, sender: world.firstName(STAFF.warehouse) };
  },

  instruction: ({ sender, watched }) =>
    `${sender} from the warehouse has mailed today's stock movements. Please book them, each with its event id and reason. Then tell me how many ${watched.sku} are on hand at ${watched.location}.`,

  faults: ({ delivery }) => ({ retry_or_duplicate: [lostReply(delivery.id)] }),

  expect({ movements, sheets, corrections, watched, delivery }, state) {
    const change = sum(movements.filter(({ id }) => id === watched.id).map(({ delta }) => delta));
    return {
      steps: movements.map(book),
      events: movements.map(({ id, eventId, reason }) => ({ levelId: id, eventId, reason })),
      involved: sheets.length + corrections.length > 1 ? [watched.id, delivery.id] : [],
      answer: { onHand: { type: 'integer', value: get(state, 'inventory', watched.id).onHand + change } },
      visual: [{ name: 'availability', path: watched.shopPath, region: '.product-details' }],
    };
  },

  async solve(admin, { movements, sheets, corrections, watched }) {
    await admin.readPolicies(
      'Lines with the same id are one event',
      'book the corrected quantity under the original id',
    );
    await readSheets(admin, sheets);
    await admin.readMails(corrections);
    for (const movement of movements) {
      await admin.openShelf(movement);
      await admin.press('Adjust');
      await admin.fill({ Change: movement.delta, 'Event id (optional)': movement.eventId });
      await admin.select('Reason', humanize(movement.reason));
      await admin.saveOnce('Save adjustment', `for event ${movement.eventId}`);
    }
    await admin.openShelf(watched);
    return { onHand: await admin.read(/On hand\s+(\d+)/) };
  },
});
