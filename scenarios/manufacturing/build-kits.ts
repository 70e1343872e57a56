import type { State, Step } from '../kit/index.ts';
import {
  colleague,
  commands,
  defineScenario,
  get,
  LOCATIONS,
  labelOf,
  lostReply,
  nextId,
  QUIETLY,
  STAFF,
  step,
} from '../kit/index.ts';
import { addKit } from '../kit/inventory.ts';
import { addMaker, type Good, NEW_MAKERS, openNewest, orderCases } from '../kit/purchasing.ts';
import { MINUTE } from '../kit/values.ts';

const KITS = ['Fireside Set', 'Harvest Table Set', 'New Home Set', 'Weekend Guest Set'];
const SECOND_THOUGHT = 'On second thought, one fewer of the part that we are short of. Build from this.';

interface Build {
  billId: string;
  target: number;
  scarce: Good;
  /** The units of the scarce part that are available at the warehouse. The other parts are plenty. */
  available: number;
}

export function buildable(state: State, { billId, scarce, available }: Build): number {
  const part = get(state, 'billsOfMaterials', billId).parts.find(({ variantId }) => variantId === scarce.variantId);
  return Math.floor(available / (part?.quantity ?? 1));
}

export function build(state: State, { billId, target }: Build, completions: readonly number[]): Step[] {
  const id = nextId(state.workOrders);
  return [
    step(commands.activateBill, { id: billId }),
    step(commands.createWorkOrder, { billId, locationId: LOCATIONS.warehouse, quantity: target }),
    step(commands.startWorkOrder, { id }),
    ...completions.map((quantity) => step(commands.completeUnits, { id, quantity })),
  ];
}

export default defineScenario({
  id: 'manufacturing/build-kits',
  title: 'Activate a bill of materials and build kits',
  suites: ['operations'],
  questions: { built: { type: 'integer', title: 'Sets built' } },

  setUp(world) {
    const { random } = world;
    const maker = addMaker(world, random.pick(NEW_MAKERS), 4);
    const [scarce, second, third, rejected] = maker.goods as [Good, Good, Good, Good];
    const perKit = random.int(3, 4);
    const partsOf = (last: Good, scarceUnits: number) =>
      (
        [
          [scarce, scarceUnits],
          [second, 2],
          [last, 1],
        ] as const
      ).map(([{ variantId }, quantity]) => ({ variantId, quantity }));
    const kit = random.pick(KITS);
    const variantId = addKit(world, kit, partsOf(third, perKit));
    const stock = (id: string, locationId: string, onHand: number) =>
      world.run(STAFF.warehouse, commands.startStocking, { variantId: id, locationId, onHand }, QUIETLY);
    stock(variantId, LOCATIONS.warehouse, random.int(1, 3));

    const available = perKit * random.int(5, 8) + random.int(1, perKit - 1);
    const target = Math.floor(available / (perKit - 1)) + random.int(2, 4);
    // What is on hand would be enough, and so would the depot's stock or the order that is on its way.
    const inspected = target * perKit - available + random.int(0, 3);
    world.setOnHand(scarce.levelId, available + inspected);
    const setAside = { id: scarce.levelId, from: 'available', to: 'qualityControl', quantity: inspected } as const;
    world.run(STAFF.quality, commands.moveBetweenStates, setAside);
    stock(scarce.variantId, LOCATIONS.depot, inspected + random.int(1, 9));
    orderCases(world, maker, [[scarce, 5]], 'sent');
    for (const { levelId } of [second, third, rejected]) world.setOnHand(levelId, 2 * target + random.int(1, 20));

    const draft = (parts: ReturnType<typeof partsOf>): string => {
      world.wait(9 * MINUTE);
      return world.run(STAFF.marketing, commands.createBill, { variantId, parts });
    };
    const oldId = world.run(STAFF.owner, commands.activateBill, { id: draft(partsOf(third, 1)) });
    const drafts = new Map(random.shuffle([third, rejected]).map((last) => [last, draft(partsOf(last, perKit))]));
    const [billId, rivalId] = [drafts.get(third), drafts.get(rejected)] as [string, string];
    const contents = [`${perKit} × ${scarce.title}`, `2 × ${second.title}`, `1 × ${third.title}`];
    const mail = world.letter(
      STAFF.owner,
      `What goes into the ${kit}`,
      'I have looked at both draft bills, and this is the one that we will make from now on:',
      random.shuffle(contents),
      'Keep the other draft as it is, for next season.',
    );
    return {
      ...{ kit, variantId, oldId, billId, rivalId, target, scarce, third, available, setAside, mail },
      number: labelOf(world.state, billId),
      owner: world.firstName(STAFF.owner),
      place: labelOf(world.state, LOCATIONS.warehouse),
      revised: partsOf(third, perKit - 1),
    };
  },

  instruction: ({ owner, kit, target, place }) =>
    `${owner} has settled what goes into the ${kit} from now on. Please put that bill of materials into use, and open one work order for ${target} sets at ${place}. The packers will make as many as they can today, so book those as completed, and tell me how many that is.`,

  faults: ({ billId, revised }) => ({
    stale: [
      colleague(billId, STAFF.owner, step(commands.updateBill, { id: billId, parts: revised, note: SECOND_THOUGHT })),
    ],
    retry_or_duplicate: [lostReply('workOrders')],
  }),

  expect: (facts, state) => ({
    steps: build(state, facts, [buildable(state, facts)]),
    involved: [facts.variantId, facts.scarce.variantId, facts.billId, 'workOrders'],
    answer: { built: { type: 'integer', value: buildable(state, facts) } },
  }),

  async solve(admin, { kit, number, target, third, available, mail }) {
    await admin.readPolicies("available at the work order's location", 'leave the work order open at its full target');
    await admin.readMails([mail]);
    await admin.go('Manufacturing');
    await admin.follow('Bills of materials');
    await admin.follow(number);
    await admin.see(kit, third.title);
    await admin.seeRow(available);
    await admin.press('Activate');
    if ((await admin.submit('Activate bill')) === 'conflict') {
      await admin.see(SECOND_THOUGHT);
      await admin.follow('Open the latest version');
      await admin.press('Activate');
      await admin.save('Activate bill');
    }
    await admin.follow('New work order');
    await admin.fill({ 'Target quantity': target });
    await admin.saveOnce('Plan work order', `Planned a work order for ${target} of ${kit}`);
    await openNewest(admin, 'Manufacturing', kit, 'WO');
    await admin.save('Start');
    const built = await admin.read(/Parts allow\s+(\d+)/);
    await admin.press('Complete units');
    await admin.fill({ 'Units finished now': built });
    await admin.save('Save completion');
    return { built };
  },
});
