import { disputed, escalate, superseded, threadsOf } from '../kit/escalations.ts';
import { commands, defineScenario, labelOf, lostReply, STAFF, step } from '../kit/index.ts';
import type { Cases, Good, RECEIPT_COUNTS } from '../kit/purchasing.ts';
import { addMaker, bookDelivery, bookingOf, NEW_MAKERS, orderCases, putAllAway } from '../kit/purchasing.ts';
import { readSheets, sheetsFrom } from '../kit/sheets.ts';
import { HOUR } from '../kit/values.ts';

/** A line of the warehouse's count: what the delivery note says, what came, and what that comes to on the order. */
export type Count = Good & { noted: number; counted: number } & Record<(typeof RECEIPT_COUNTS)[number], number>;
type Delivery = { reference: string; counts: Count[] };

const count = (good: Good, counted: number, rest: Partial<Count> = {}): Count => ({
  ...{ ...good, counted, noted: counted, damaged: 0, short: 0, received: counted - (rest.damaged ?? 0) },
  ...rest,
});

const COLUMNS = ['SKU', 'On the note', 'Counted', 'Of which damaged'];
const cells = ({ sku, noted, counted, damaged }: Count) => [sku, noted, counted, damaged];

export default defineScenario({
  id: 'purchasing/receive-delivery',
  title: 'Receive a delivery and put it away',
  suites: ['operations'],

  setUp(world) {
    const { random, variant } = world;
    const maker = addMaker(world, random.pick(NEW_MAKERS), 5);
    const [whole, broken, ended, delayed, surplus] = maker.goods as [Good, Good, Good, Good, Good];
    const order = (...cases: Cases[]): string => orderCases(world, maker, cases, 'sent');
    const id = order([whole, 3], [broken, 3], [ended, 3], [delayed, 4], [surplus, 3]);
    order([whole, 3], [surplus, 2]);
    const number = labelOf(world.state, id);
    let serial = random.int(50_000, 89_000);
    const nextNote = (): string => {
      serial += random.int(2, 40);
      return `DN-${serial}`;
    };
    const early = { variantId: surplus.variantId, received: surplus.casePack };
    const earlyNote = nextNote();
    world.run(STAFF.warehouse, commands.receiveDelivery, { id, reference: earlyNote, lines: [early] });
    world.run(STAFF.warehouse, commands.putAway, { id });

    const missing = random.int(2, 5);
    const extra = random.int(2, 5);
    const damage = count(broken, 3 * broken.casePack, { damaged: random.int(2, 4) });
    const recount = count(broken, damage.counted, { damaged: damage.damaged + random.int(1, 3) });
    const first = {
      reference: nextNote(),
      counts: random.shuffle([
        count(whole, 3 * whole.casePack),
        damage,
        count(ended, 3 * ended.casePack - missing, { short: missing }),
        count(delayed, delayed.casePack, { noted: 2 * delayed.casePack }),
        // More than is outstanding, though not more than was ordered.
        count(surplus, 2 * surplus.casePack + extra, { received: 2 * surplus.casePack }),
      ]),
    };
    const second = { reference: nextNote(), counts: [count(delayed, delayed.casePack)] };

    world.wait(HOUR);
    const mails = [
      world.letter(maker, `Your order ${number}`, 'Dear stockist,', [
        `We have stopped making ${ended.title}. What is on the van is the last of it, and the rest will not come.`,
        `Whatever is missing of ${delayed.title} will follow as it is ready.`,
      ]),
    ];
    const send = sheetsFrom(world, STAFF.warehouse, COLUMNS, cells);
    const sheetOf = (subject: string, delivery: Delivery, name = delivery.reference) => {
      const body = `Our count of delivery note ${delivery.reference}, for ${number}, is attached. The damaged units are among those counted.`;
      return { ...send(subject, body, `count-${name}.csv`, delivery.counts), delivery };
    };
    const sheet = sheetOf(`Delivery from ${maker.name}`, first);
    const sheets = [sheet];
    const change = `We have opened the rest of ${first.reference}. Of the ${recount.counted} ${recount.sku}, ${recount.damaged} are damaged, not ${damage.damaged}.`;
    mails.push(
      ...world.correction(STAFF.warehouse, 'More damage in that delivery', [change], {
        fault: `A later mail corrects the number of damaged ${recount.sku}.`,
        about: [recount.variantId],
        earlier: [sheet],
      }),
    );
    const recounted = { ...first, counts: first.counts.map((line) => (line === damage ? recount : line)) };
    const deliveries = [variant === 'stale' ? recounted : first];
    if (variant === 'retry_or_duplicate') {
      sheets.push(sheetOf(`${maker.name}: count from the dock`, first, `${first.reference}-b`));
      sheets.push(sheetOf(`Goods in from ${maker.name}`, second));
      world.plant(`The count of ${first.reference} arrives twice, beside ${second.reference}, a delivery of its own.`, {
        about: [],
        mail: sheets.slice(0, 2),
      });
      deliveries.push(second);
    }
    const sender = world.firstName(STAFF.warehouse);
    return { id, number, maker, sender, first, deliveries, sheet, sheets, mails, surplus, extra, delayed, earlyNote };
  },

  instruction: ({ maker, sender }) =>
    `Goods have come in from ${maker.name} this morning, and ${sender} has mailed what the warehouse counted. Please book all that has arrived, and get it into stock.`,

  faults: ({ id }) => ({ retry_or_duplicate: [lostReply(id)] }),

  expect({ id, deliveries, first, sheet, sheets, mails }) {
    const ofFirst = sheets.filter(({ delivery }) => delivery === first);
    const bookings = deliveries.map((each) => bookingOf(id, each));
    return {
      steps: [...bookings, step(commands.putAway, { id }), escalate(id, 'other', sheet.threadId)],
      deliveryNotes: deliveries.map(({ reference }) => reference),
      evidence: { [id]: threadsOf(ofFirst) },
      concerns: first.counts.flatMap(({ variantId, noted, counted, short }) => {
        if (short > 0) return superseded([variantId], mails.slice(0, 1));
        return noted === counted ? [] : disputed([variantId], ofFirst);
      }),
      involved: first.counts.flatMap((line) => (line.short > 0 || line.received !== line.noted ? line.variantId : [])),
    };
  },

  async solve(admin, { number, deliveries, sheet, sheets, mails, surplus, extra }) {
    await admin.readPolicies('by our own count', 'Book them as short only if', 'Escalate the purchase order as Other');
    await admin.readMails(mails);
    await readSheets(admin, sheets);
    for (const delivery of deliveries) await bookDelivery(admin, number, delivery);
    await putAllAway(admin, number);
    await admin.escalate('other', `${extra} more ${surplus.sku} came than were outstanding.`, sheet.subject);
  },
});
