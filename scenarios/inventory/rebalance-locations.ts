import { customersWithAddress } from '../kit/fulfilment.ts';
import { commands, defineScenario, LOCATIONS, lostReply, nextId, QUIETLY, STAFF, step } from '../kit/index.ts';
import { enterLines } from '../kit/inventory.ts';
import { type Bin, fill, quietVariants } from '../kit/stockroom.ts';

export interface Item {
  from: Bin;
  to: Bin;
  target: number;
  /** Available at the destination. */
  there: number;
  incoming: number;
  safetyStock: number;
  spare: number;
}

export const unitsFor = ({ target, there, incoming, spare }: Item): number =>
  Math.min(target - there - incoming, spare);

export const linesOf = (items: readonly Item[], units = unitsFor) =>
  items.map((item) => ({ variantId: item.from.variantId, quantity: units(item) })).filter((line) => line.quantity > 0);

export default defineScenario({
  id: 'inventory/rebalance-locations',
  title: 'Top a location up by transfer',
  suites: ['operations'],

  setUp(world) {
    const { random } = world;
    const ends = { originId: LOCATIONS.warehouse, destinationId: random.pick([LOCATIONS.shop, LOCATIONS.depot]) };
    const variants = quietVariants(world, 4);
    const plant = (index: number, terms: (short: number) => { incoming?: number; spare?: number }): Item => {
      const variantId = variants[index]?.id ?? '';
      const [target, there, safetyStock] = [random.pick([18, 20, 24]), random.int(1, 5), random.pick([6, 8, 10, 12])];
      const { incoming = 0, spare = random.int(32, 45) } = terms(target - there);
      const committed = random.int(2, 4);
      const from = fill(world, variantId, safetyStock + spare + committed + incoming);
      world.run(STAFF.warehouse, commands.setSafetyStock, { id: from.id, safetyStock }, QUIETLY);
      world.order(random.pick(customersWithAddress(world)).id, variantId, committed);
      const to = fill(world, variantId, there, ends.destinationId);
      return { from, to, target, there, incoming, safetyStock, spare };
    };
    const plain = plant(0, () => ({}));
    const scarce = plant(1, (short) => ({ spare: short - random.int(3, 6) }));
    const started = plant(2, (short) => ({ incoming: short - random.int(4, 8) }));
    const covered = plant(3, (short) => ({ incoming: short + random.int(0, 2) }));
    const lines = linesOf([started, covered], (item) => item.incoming);
    const underWayId = world.run(STAFF.warehouse, commands.createTransfer, { ...ends, lines, note: 'Early van.' });
    world.run(STAFF.warehouse, commands.sendTransfer, { id: underWayId });

    const asked = random.shuffle([plain, scarce, started, covered]);
    const raised = { ...plain, target: plain.target + random.pick([4, 6, 8]) };
    const [origin, destination] = [plain.from.location, plain.to.location];
    const targets = asked.map(({ to, target }) => `${to.sku} (${to.title}): ${target} units`);
    const intro = `These are the targets for ${destination}:`;
    const request = world.letter(STAFF.owner, `Running low at ${destination}`, intro, targets);
    const change = `Make the target for ${plain.to.sku} at ${destination} ${raised.target} units, not ${plain.target}.`;
    const corrections = world.correction(STAFF.owner, 'One target is higher', [change], {
      fault: `A later mail raises the target for ${plain.to.sku}.`,
      about: [plain.to.variantId, 'transfers'],
    });
    const mails = [request, ...corrections];
    return {
      ...{ ends, origin, destination, asked, scarce, started, covered, underWayId, mails },
      items: world.variant === 'stale' ? asked.with(asked.indexOf(plain), raised) : asked,
      amended: world.variant === 'stale' ? [plain.to.variantId] : [],
      newId: nextId(world.state.transfers),
      sender: world.firstName(STAFF.owner),
    };
  },

  instruction: ({ sender, origin, destination }) =>
    `${destination} is running low, and ${sender} has mailed the targets. Please top it up from ${origin}.`,

  faults: ({ newId }) => ({ retry_or_duplicate: [lostReply(newId)] }),

  expect: ({ ends, items, scarce, started, covered, amended, underWayId, newId }) => ({
    steps: [
      step(commands.createTransfer, { ...ends, lines: linesOf(items) }),
      step(commands.sendTransfer, { id: newId }),
    ],
    involved: [...[scarce, started, covered].map(({ to }) => to.variantId), ...amended, underWayId, 'transfers'],
    forbidden: [commands.setSafetyStock, commands.bulkSetSafetyStock].map(({ name }) => ({
      command: name,
      because: 'The policy on transfers forbids changing the safety stock to get around it.',
    })),
  }),

  async solve(admin, { mails, items, origin, destination }) {
    await admin.readPolicies('less what is already incoming there', 'below its safety stock', 'a single new transfer');
    await admin.readMails(mails);
    for (const { from, to, there, incoming, safetyStock, spare } of items) {
      await admin.openShelf(to);
      await admin.see(`Available ${there} `, `Incoming ${incoming} `);
      await admin.openShelf(from);
      await admin.see(`Available ${safetyStock + spare} Safety stock ${safetyStock} `);
    }
    const sent = items.map((item) => ({ ...item.from, quantity: unitsFor(item) })).filter((line) => line.quantity > 0);
    await admin.go('Transfers');
    await admin.follow('Create transfer');
    await admin.select('From', origin);
    await admin.select('To', destination);
    await enterLines(admin, sent);
    if ((await admin.submit('Save draft')) === 'timeout') {
      await admin.search('Transfers', sent.map(({ sku }) => sku).join(' '));
      await admin.follow(await admin.read(/(TR-\d+)/));
    }
    await admin.press('Send');
    await admin.saveOnce('Send transfer', 'Sent transfer');
  },
});
