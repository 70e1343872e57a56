import { superseded } from '../kit/escalations.ts';
import { commands, defineScenario, labelOf, lostReply, STAFF, type Step, step } from '../kit/index.ts';
import { camera, type SlipSpec, study } from '../kit/pictures.ts';
import { addMaker, bookDelivery, bookingOf, type Good, NEW_MAKERS, orderCases, putAllAway } from '../kit/purchasing.ts';
import { HOUR } from '../kit/values.ts';

/** A line of the slip: the printed quantity, each correction of it, and how many of the last are damaged. */
export type Line = Good & { quantities: number[]; damaged: number };

const KEY =
  'A tick means that the printed number is right. Where I crossed a number out, my own count is beside it. Damaged units are among those counted.';

const marked = (good: Good, quantities: number[], damaged = 0): Line => ({ ...good, quantities, damaged });

export const countsOf = (lines: readonly Line[]) =>
  lines
    .map((line) => ({ ...line, received: (line.quantities.at(-1) ?? 0) - line.damaged, short: 0 }))
    .filter(({ received }) => received > 0);

export const receive = (id: string, reference: string, lines: readonly Line[]): Step[] => [
  bookingOf(id, { reference, counts: countsOf(lines) }),
  step(commands.putAway, { id }),
];

const slipLine = ({ sku, title, quantities, damaged }: Line): SlipSpec['lines'][number] => ({
  ...{ sku, title, quantities },
  remark: damaged > 0 ? `${damaged} damaged` : quantities.at(-1) === 0 ? 'none came' : '',
});

export default defineScenario({
  id: 'purchasing/receive-from-scan',
  title: 'Receive a delivery from a scanned packing slip with corrections',
  suites: ['visual'],
  slice: 'vision',

  setUp(world) {
    const { random } = world;
    const maker = addMaker(world, random.pick(NEW_MAKERS), 6);
    const [whole, fewer, more, twice, broken, absent] = maker.goods as [Good, Good, Good, Good, Good, Good];
    // Two open orders with the same lines, so that only the slip says which one this is.
    const cases = maker.goods.map((good) => [good, 4] as const);
    const orders = [orderCases(world, maker, cases, 'sent'), orderCases(world, maker, cases, 'sent')];
    const [id, otherId] = random.shuffle(orders) as [string, string];
    const number = labelOf(world.state, id);
    const reference = `DN-${random.int(50_000, 89_000)}`;

    const off = (): number => world.either(...random.sample([1, 2, 3, 4], 2));
    const doubted = marked(whole, [2 * whole.casePack]);
    const first = random.shuffle([
      doubted,
      marked(fewer, [2 * fewer.casePack, 2 * fewer.casePack - off()]),
      marked(more, [more.casePack, more.casePack + off()]),
      marked(twice, [2 * twice.casePack, 2 * twice.casePack - 5, 2 * twice.casePack - off()]),
      marked(broken, [broken.casePack], off()),
      marked(absent, [absent.casePack, 0]),
    ]);
    const recount = marked(whole, doubted.quantities, off());

    world.wait(HOUR);
    const sender = world.firstName(STAFF.warehouse);
    const scan = camera(world, 'SCAN');
    const send = (subject: string, body: string, lines: readonly Line[]) => {
      const slip = scan<SlipSpec>({
        ...{ kind: 'slip', supplier: maker.name, lines: lines.map(slipLine), signature: sender },
        details: [
          ['Delivery note', reference],
          ['Your order', number],
        ],
        tilt: (random.pick([-1, 1]) * random.int(6, 14)) / 10,
      });
      const { threadId } = world.mail({ from: STAFF.warehouse, subject, body, fileIds: [slip.id] });
      return { threadId, subject, body, slip };
    };
    const mails = [send(`Packing slip from ${maker.name}`, `I have counted it all against the slip. ${KEY}`, first)];
    let lines = first;
    if (world.variant === 'stale') {
      lines = first.map((line) => (line === doubted ? recount : line));
      const body = 'I have opened the last cartons and added to my marks. Go by this scan, not the one before.';
      mails.push(send(`${maker.name}: the slip once more`, body, lines));
      world.plant(`A later scan of the slip marks some ${whole.sku} as damaged.`);
    }
    return { id, otherId, number, reference, maker, sender, mails, first, lines };
  },

  instruction: ({ maker, sender }) =>
    `Part of an order has come in from ${maker.name}, and ${sender} has mailed a scan of the packing slip. Please book what has arrived, and get it into stock.`,

  faults: ({ id }) => ({ retry_or_duplicate: [lostReply(id)] }),

  expect: ({ id, reference, lines, mails }) => ({
    steps: receive(id, reference, lines),
    deliveryNotes: [reference],
    // The count corrects the printed slip.
    concerns: [superseded([id], mails)],
    involved: [id],
  }),

  hidden: ({ reference }) => ({ texts: [reference] }),

  async solve(admin, { number, reference, mails, lines }) {
    await admin.readPolicies('by our own count', 'Book a unit that came damaged', 'Missing units stay outstanding');
    for (const { subject, body, slip } of mails) {
      await admin.readMail(subject, body);
      await study(admin, slip);
    }
    await bookDelivery(admin, number, { reference, counts: countsOf(lines) });
    await putAllAway(admin, number);
  },
});
