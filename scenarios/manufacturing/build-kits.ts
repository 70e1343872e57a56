import type { State, Step } from '../kit/index.ts';
import { colleague, commands, defineScenario, get, LOCATIONS, lostReply, nextId, STAFF, step } from '../kit/index.ts';
import { type Good, openNewest } from '../kit/purchasing.ts';
import { setUp } from './build-kits/set-up.ts';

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
  setUp,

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
