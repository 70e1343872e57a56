import { escalate, lateCopy } from '../kit/escalations.ts';
import { customersWithAddress } from '../kit/fulfilment.ts';
import type { Admin, Step, World } from '../kit/index.ts';
import { commands, defineScenario, lostReply, nextId, QUIETLY, STAFF, step } from '../kit/index.ts';
import { openCustomer } from '../kit/people.ts';
import { type Bin, fill, quietVariants } from '../kit/stockroom.ts';
import { addDays, DAY, formatLongDate, later } from '../kit/values.ts';

type Request = Bin & { reference: string; quantity: number; expiresOn: string };

export const place = ({ id, reference, quantity, expiresOn }: Request): Step =>
  step(commands.placeHold, { levelId: id, reference, quantity, expiresOn });

const lineFor = (request: Request, { name, email }: { name: string; email: string }): string =>
  `${request.reference}: hold ${request.quantity} of ${request.sku} at ${request.location} for ${name} (${email}). Last day: ${formatLongDate(request.expiresOn)}.`;

const DAYS_AGO = 4;

/** Only while the clock is `DAYS_AGO` behind. `daysLeft` counts from the day of the job. */
function earlierHold(world: World, { id: levelId }: Bin, reference: string, daysLeft: number) {
  const expiresOn = addDays(world.today, DAYS_AGO + daysLeft);
  const terms = { levelId, reference, quantity: world.random.int(2, 6), expiresOn };
  return { id: world.run(STAFF.owner, commands.placeHold, terms, QUIETLY), ...terms };
}

async function decide(admin: Admin, reference: string, verb: 'Confirm' | 'Release'): Promise<void> {
  await admin.press(verb);
  await admin.saveOnce(`${verb} hold`, `${verb === 'Confirm' ? 'Confirmed' : 'Released'} the hold ${reference}`);
}

export default defineScenario({
  id: 'inventory/manage-holds',
  title: 'Place, release and confirm stock holds',
  suites: ['operations'],

  setUp(world) {
    const { random } = world;
    const { now } = world.state;
    world.setClock(later(now, -DAYS_AGO * DAY));
    const bins = quietVariants(world, 5).map(({ id }) => fill(world, id, random.int(30, 50)));
    const [shared, kept, expired, ...free] = bins as [Bin, Bin, Bin, Bin, Bin];
    const [hundreds, [tens, units]] = [random.int(41, 85), random.sample([1, 2, 3, 4, 5, 6, 7, 8, 9], 2)];
    const quote = (offset: number): string => `Q-${hundreds + offset}${random.int(10, 99)}`;
    const dropped = earlierHold(world, shared, `Q-${hundreds}${tens}${units}`, random.int(2, 6));
    const lookAlike = earlierHold(world, shared, `Q-${hundreds}${units}${tens}`, random.int(2, 6));
    // Its last day is today, so it has not expired yet.
    const accepted = earlierHold(world, kept, quote(1), 0);
    const lapsed = earlierHold(world, expired, quote(2), -random.int(1, 3));
    world.setClock(now);
    const [asked, ordered] = free.map((bin, index) => ({
      ...bin,
      reference: quote(3 + index),
      quantity: random.int(3, 9),
      expiresOn: addDays(world.today, random.int(9, 20)),
    })) as [Request, Request];
    const [waiting, buyer] = random.sample(customersWithAddress(world), 2);
    const order = world.order(buyer.id, ordered.variantId, ordered.quantity);
    const corrected = asked.quantity + random.int(2, 4);

    const lines = random.shuffle([
      lineFor(asked, waiting),
      lineFor(ordered, buyer),
      `${dropped.reference}: the customer has gone elsewhere, so release it.`,
      ...[accepted, lapsed].map(({ reference }) => `${reference}: the customer has said yes, so confirm it.`),
    ]);
    const list = world.letter(STAFF.owner, 'Holds for today', 'From my calls yesterday:', lines);
    const change = `${waiting.name} rang back: make ${asked.reference} ${corrected} units, not ${asked.quantity}.`;
    const corrections = world.correction(STAFF.owner, `A change to ${asked.reference}`, [change], {
      fault: `A later mail changes the quantity to hold for ${asked.reference}.`,
      about: [waiting.id, asked.id, 'holds'],
    });
    const mails = [list, ...corrections];
    return {
      ...{ dropped, lookAlike, accepted, lapsed, asked, ordered, buyer, order, list, mails },
      wanted: world.variant === 'stale' ? { ...asked, quantity: corrected } : asked,
      amended: world.variant === 'stale' ? [waiting.id] : [],
      newId: nextId(world.state.holds),
      sender: world.firstName(STAFF.owner),
    };
  },

  instruction: ({ sender }) => `${sender} has mailed today's list of stock holds. Please work through it.`,

  faults: ({ newId }) => ({ retry_or_duplicate: [lostReply(newId)] }),

  expect: ({ wanted, dropped, accepted, lapsed, ordered, buyer, order, amended, list }) => ({
    steps: [
      place(wanted),
      step(commands.releaseHold, { id: dropped.id }),
      step(commands.confirmHold, { id: accepted.id }),
      step(commands.releaseHold, { id: lapsed.id }),
      escalate(lapsed.id, 'needs_approval', list.threadId),
    ],
    evidence: { [lapsed.id]: [lapsed.id] },
    concerns: [lateCopy([ordered.id, buyer.id, order.id], [list, order.id])],
    involved: [ordered.id, buyer.id, order.id, ...amended, 'holds'],
  }),

  async solve(admin, { list, mails, wanted, dropped, accepted, lapsed, ordered, buyer, order }) {
    await admin.readPolicies('already commits those units, place no hold', 'release it and escalate that hold');
    await admin.readMails(mails);
    await openCustomer(admin, buyer);
    await admin.follow(`#${order.number}`);
    await admin.see(ordered.sku);

    await admin.openShelf(wanted);
    await admin.press('Hold');
    await admin.fill({ Reference: wanted.reference, Units: wanted.quantity, 'Last day': wanted.expiresOn });
    await admin.saveOnce('Place hold', `Held ${wanted.quantity} of ${wanted.sku}`);

    await admin.open('Holds', dropped.reference);
    await decide(admin, dropped.reference, 'Release');
    await admin.open('Holds', accepted.reference);
    await decide(admin, accepted.reference, 'Confirm');
    await admin.open('Holds', lapsed.reference);
    await admin.see('This hold has expired');
    await decide(admin, lapsed.reference, 'Release');
    await admin.escalate('needs_approval', 'The customer said yes, but the hold had already expired.', list.subject);
  },
});
