import * as freight from '../kit/freight.ts';
import type { World } from '../kit/index.ts';
import { commands, defineScenario, labelOf, lostReply, nextId, QUIETLY, STAFF, step } from '../kit/index.ts';
import { addDays, DAY, formatLongDate, formatMoney, plural } from '../kit/values.ts';

/** A load that was booked to arrive in time, and that its carrier has moved to a later sailing. */
function plantDelay(world: World, name: string, city: freight.City) {
  const consignment = freight.plantConsignment(world, name, city, world.today, world.random.chance(0.5));
  const lane = freight.plantLane(world, consignment.load);
  const { late } = lane.quotes;
  world.wait(-3 * DAY);
  const id = world.run(STAFF.warehouse, commands.bookFreight, freight.bookingInput(consignment, late), QUIETLY);
  world.wait(3 * DAY);
  world.edit(STAFF.owner, (tx) => tx.update('freightBookings', id, { status: 'delayed' }));
  return { id, number: labelOf(world.state, id), consignment, lane, arrivesOn: late.arrivesOn };
}

type Delay = ReturnType<typeof plantDelay>;

export default defineScenario({
  id: 'freight/rebook-after-delay',
  title: 'Rebook the freight that a delay has made late',
  suites: ['office'],

  setUp(world) {
    const { random } = world;
    const names = random.shuffle(['Marlinspike Home', 'Oleander Trading']);
    const delays = random.sample(freight.FOREIGN_CITIES, 2).map((city, at) => plantDelay(world, names[at] ?? '', city));
    const [missed, kept] = random.shuffle(delays) as [Delay, Delay];
    const { consignment, lane, number } = missed;
    const needs = new Map([
      [missed, lane.neededOn],
      [kept, addDays(kept.arrivesOn, random.int(0, 2))],
    ]);
    const notice = world.letter(
      { name: 'Lanewise', email: 'updates@lanewise.example' },
      'Your bookings are delayed',
      'Congestion at the ports has moved these bookings to later sailings. You may cancel them free of charge.',
      delays.map(
        ({ number, arrivesOn, consignment: { shipper, consignee } }) =>
          `${number}, to ${consignee.name} from ${shipper.name}, now arrives on ${formatLongDate(arrivesOn)}`,
      ),
    );
    const days = world.letter(
      STAFF.warehouse,
      'When the delayed loads are needed',
      `Both loads are packed, and can leave from today. ${freight.NAME_THE_GOODS} as their first booking does.`,
      delays.map((each) => `${each.number} is needed by ${formatLongDate(needs.get(each) ?? '')}`),
    );
    const text = `I gave you a wrong day. ${number} is needed by ${formatLongDate(lane.sooner)}. The other stands.`;
    const corrections = world.correction(STAFF.warehouse, 'A correction on the delayed loads', [text], {
      fault: `A later mail says that ${number} is needed by ${lane.sooner}, not ${lane.neededOn}.`,
      about: [missed.id],
      earlier: [days],
    });
    const job = freight.jobFor(world, consignment, lane);
    return { ...job, mails: [notice, days, ...corrections], missed, kept, newId: nextId(world.state.freightBookings) };
  },

  instruction: () =>
    'The freight portal has written that some of our bookings are delayed. Please see to it that each of those loads still arrives by the day when it is needed.',

  faults: ({ newId }) => ({ retry_or_duplicate: [lostReply(newId)] }),

  expect: (job) => ({
    steps: [step(commands.cancelFreight, { id: job.missed.id }), freight.bookBest(job)],
    free: freight.bookingWords(job, job.missed.number),
    involved: [job.missed.id, job.kept.id],
  }),

  async solve(admin, job) {
    const { load, shipper, consignee } = job.consignment;
    await admin.readMails(job.mails);
    await freight.readPolicy(admin);
    await admin.go('Freight portal');
    await admin.turnTo('Bookings');
    await admin.follow(job.missed.number);
    await admin.see(
      `Shipper ${shipper.name} ${shipper.street}`,
      `Consignee ${consignee.name} ${consignee.street}`,
      `${plural(load.pallets, 'pallet')}, ${plural(load.weightKg, 'kg', 'kg')}`,
      formatMoney(load.goodsValue),
    );
    await admin.press('Cancel booking');
    await admin.save('Yes, cancel it');
    await freight.bookInPortal(admin, job);
  },
});
