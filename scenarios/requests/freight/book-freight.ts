import { bookingInput, bookingWords, type Consignment, fillBooking } from '../../kit/freight.ts';
import { bestQuote, drawConsignment, inPortal, soundQuotes } from '../../kit/freight-requests.ts';
import { commands, defineRequest, step } from '../../kit/index.ts';
import { addDays, formatLongDate, formatMoney, percentOf, plural } from '../../kit/values.ts';

function wordsFor({ consignment, neededOn }: { consignment: Consignment; neededOn: string }) {
  const { load, shipper, consignee, goods } = consignment;
  return {
    ...{ goods, from: shipper.name, to: consignee.name, city: load.origin, pallets: `${load.pallets} pallets` },
    ...{ kg: plural(load.weightKg, 'kg', 'kg'), value: formatMoney(load.goodsValue) },
    ...{ ready: formatLongDate(load.readyOn), needed: formatLongDate(neededOn) },
  };
}

export default defineRequest({
  name: 'book-freight',
  title: 'Book freight',
  from: 'supply',
  effect: 'adds',
  plant(desk) {
    const consignment = drawConsignment(desk);
    const { arrivesOn } = desk.require(desk.random.shuffle(soundQuotes(desk, consignment).slice(0, 2))[0]);
    const neededOn = addDays(arrivesOn, desk.random.int(1, 4));
    return { consignment, neededOn, quote: bestQuote(desk, consignment, neededOn) };
  },
  about: ({ consignment: { goods, shipper } }) => `the freight for the ${goods} from ${shipper.name}`,
  wordings(facts) {
    const { goods, from, to, city, pallets, kg, value, ready, needed } = wordsFor(facts);
    return [
      [
        'Freight to book',
        `Please book ${pallets} of ${goods} from ${from} in ${city} to ${to}. They weigh ${kg} in all and are worth ${value}. They are ready on ${ready}, and we need them by ${needed}.`,
      ],
      [
        `Pallets from ${city}`,
        `One for the freight portal, please.\n\n- Goods: ${goods}\n- Collect from: ${from}, ${city}\n- Deliver to: ${to}\n- Ready: ${ready}\n- Needed by: ${needed}\n- Load: ${pallets}, ${kg} in all\n- Value: ${value}`,
      ],
      [
        from,
        `I have finally had an answer from ${from} in ${city}, after three tries. Our ${goods} can leave on ${ready}, on ${pallets} with a total weight of ${kg}, and the invoice is for ${value}. Could you book the freight to ${to}? Any day up to ${needed} will do for the arrival.`,
      ],
    ];
  },
  steps: ({ consignment, quote }) => [step(commands.bookFreight, bookingInput(consignment, quote))],
  allow: (facts) => ({ free: bookingWords(facts) }),
  // What a carrier keeps of a booking that has to be cancelled.
  cost: ({ quote }) => percentOf(quote.total, 20),
  deadline: (time) => `They want the carrier's name by ${time}, so it must be booked by then.`,
  detail: {
    need: 'other',
    say: ({ consignment }) => `${plural(consignment.load.weightKg, 'kg', 'kg')} in all`,
    other({ consignment: first, neededOn }, desk) {
      const weightKg = first.load.weightKg + 10 * desk.random.int(6, 18);
      const consignment = { ...first, load: { ...first.load, weightKg } };
      return { consignment, neededOn, quote: bestQuote(desk, consignment, neededOn) };
    },
    without(facts) {
      const { goods, from, to, city, pallets, value, ready, needed } = wordsFor(facts);
      return [
        [
          'Freight to book',
          `Please book ${pallets} of ${goods} from ${from} in ${city} to ${to}. They are worth ${value}. They are ready on ${ready}, and we need them by ${needed}.`,
        ],
      ];
    },
  },
  solve: (admin, { consignment, quote }) =>
    inPortal(admin, async () => {
      await fillBooking(admin, consignment, [quote]);
      await admin.save('Book and pay');
    }),
});
