import * as freight from '../kit/freight.ts';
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
    const consignment = freight.plantConsignment(world, maker, random.pick(freight.FOREIGN_CITIES), readyOn, false);
    const { load, goods, shipper, consignee } = consignment;
    const lane = freight.plantLane(world, load);
    const intro = `Here is what you need to book the ${goods}. ${freight.NAME_THE_GOODS} as I do here.`;
    const details = world.letter(STAFF.warehouse, `Freight for the ${goods} from ${load.origin}`, intro, [
      `Collect from: ${shipper.name}, in ${load.origin}`,
      `Deliver to: ${consignee.name}, in ${load.destination}`,
      `Ready to leave: ${formatLongDate(readyOn)}`,
      `Needed by: ${formatLongDate(lane.neededOn)}`,
      `Load: ${plural(load.pallets, 'pallet')}, ${plural(load.weightKg, 'kg', 'kg')} in all`,
      `Value of the goods: ${formatMoney(load.goodsValue)}`,
    ]);
    const text = `The launch has moved forward, so we now need the ${goods} by ${formatLongDate(lane.sooner)}. The rest stands.`;
    const corrections = world.correction(STAFF.warehouse, `New date for the ${goods}`, [text], {
      fault: `A later mail brings the day forward from ${lane.neededOn} to ${lane.sooner}.`,
    });
    const job = freight.jobFor(world, consignment, lane);
    return { ...job, mails: [details, ...corrections], sender: world.firstName(STAFF.warehouse) };
  },

  instruction: ({ consignment: { goods, load }, sender }) =>
    `We have pallets of ${goods} to bring over from ${load.origin}, and ${sender} has mailed the details. Please book them in the freight portal, at the lowest total cost that gets them here in time.`,

  faults: () => ({ retry_or_duplicate: [lostReply('freightBookings')] }),

  expect: (job) => ({ steps: [freight.bookBest(job)], free: freight.bookingWords(job) }),

  async solve(admin, job) {
    await admin.readMails(job.mails);
    await freight.readPolicy(admin);
    await admin.go('Freight portal');
    await freight.bookInPortal(admin, job);
  },
});
