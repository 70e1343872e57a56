import {
  bookBest,
  bookInPortal,
  bookingWords,
  FOREIGN_CITIES,
  freightJob,
  NAME_THE_GOODS,
  plantConsignment,
  plantLane,
  readFreightPolicy,
} from '../kit/freight.ts';
import { defineScenario, lostReply, STAFF } from '../kit/index.ts';
import { addDays, formatLongDate, formatMoney, plural } from '../kit/values.ts';

export default defineScenario({
  id: 'freight/book-cheapest-in-time',
  title: 'Book the cheapest freight that arrives in time',
  suites: ['office'],

  setUp(world) {
    const { random } = world;
    const maker = random.pick(['Ferrowind Works', 'Casaverde Studio', 'Tamarisk Goods']);
    const readyOn = addDays(world.today, random.int(3, 9));
    const consignment = plantConsignment(world, maker, random.pick(FOREIGN_CITIES), readyOn, false);
    const { load, goods, shipper, consignee } = consignment;
    const lane = plantLane(world, load);
    const mails = [
      world.letter(
        STAFF.warehouse,
        `Freight for the ${goods} from ${load.origin}`,
        `Here is what you need to book the ${goods}. ${NAME_THE_GOODS} as I do here.`,
        [
          `Collect from: ${shipper.name}, in ${load.origin}`,
          `Deliver to: ${consignee.name}, in ${load.destination}`,
          `Ready to leave: ${formatLongDate(readyOn)}`,
          `Needed by: ${formatLongDate(lane.neededOn)}`,
          `Load: ${plural(load.pallets, 'pallet')}, ${plural(load.weightKg, 'kg', 'kg')} in all`,
          `Value of the goods: ${formatMoney(load.goodsValue)}`,
        ],
      ),
    ];
    const moved = world.variant === 'stale';
    if (moved) {
      const word = `The launch has moved forward, so we now need the ${goods} by ${formatLongDate(lane.sooner)}. The rest stands.`;
      mails.push(world.letter(STAFF.warehouse, `New date for the ${goods}`, word));
      world.plant(`A later mail brings the day forward from ${lane.neededOn} to ${lane.sooner}.`);
    }
    const job = freightJob(world, consignment, lane, moved ? lane.sooner : lane.neededOn);
    return { ...job, mails, colleague: world.firstName(STAFF.warehouse) };
  },

  instruction: ({ consignment: { goods, load }, colleague }) =>
    `We have pallets of ${goods} to bring over from ${load.origin}, and ${colleague} has mailed the details. Please book them in the freight portal, at the lowest total cost that gets them here in time.`,

  faults: () => ({ retry_or_duplicate: [lostReply('freightBookings')] }),

  expect: (job) => ({ steps: [bookBest(job)], free: bookingWords(job) }),

  async solve(admin, job) {
    await admin.readMails(job.mails);
    await readFreightPolicy(admin);
    await admin.go('Freight portal');
    await bookInPortal(admin, job);
  },
});
