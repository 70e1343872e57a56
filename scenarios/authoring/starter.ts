import {
  blindRetry,
  careless,
  commands,
  defineScenario,
  get,
  lostReply,
  route,
  STAFF,
  step,
  stockroom,
  withControls,
  wrong,
} from './index.ts';

const writeOff = (id: string, units: number) => step(commands.adjustStock, { id, delta: -units, reason: 'damaged' });

const story = defineScenario({
  id: 'family/name',
  title: 'Write off broken stock',

  // Plants the job in a seeded store, and returns the facts that the other parts work from.
  setUp(world) {
    // Draw everything before looking at world.variant, so that all variants are the same job.
    const { random } = world;
    const [item] = random.sample(stockroom.quietVariants(world, 3), 1);
    const shelf = stockroom.fill(world, item.id, random.int(30, 60));
    const reported = random.int(2, 6);
    const corrected = reported + random.int(1, 4);

    const report = `A box fell at ${shelf.location}, and ${reported} of ${shelf.sku} broke. We have thrown them away.`;
    const recount = `We have looked again: ${corrected} broke in all, not ${reported}. All are thrown away.`;
    const mails = [
      world.letter(STAFF.warehouse, 'Breakage this morning', report),
      // This one arrives only in the stale variant.
      ...world.correction(STAFF.warehouse, 'Correction to the breakage', [recount], {
        fault: 'A later mail corrects the number.',
      }),
    ];
    const broken = world.variant === 'stale' ? corrected : reported;
    return { shelf, reported, broken, mails, sender: world.firstName(STAFF.warehouse) };
  },

  // The goal in a merchant's words, the same in every variant. The agent finds the rest in the store.
  instruction: ({ sender }) =>
    `${sender} from the warehouse has mailed about this morning's breakage. Please take what broke out of the stock on hand.`,

  // What goes wrong during the job. Here the write is saved, but its reply never arrives.
  faults: ({ shelf }) => ({ retry_or_duplicate: [lostReply(shelf.id)] }),

  // The outcome of these steps is required, by any route. Every other change is forbidden.
  expect: ({ shelf, broken }) => ({ steps: [writeOff(shelf.id, broken)], involved: [shelf.id] }),

  // The reference agent. It first proves that the pages show each deciding fact.
  async solve(admin, { shelf, broken, mails }) {
    await admin.readMails(mails);
    await admin.adjustStock(shelf, -broken);
  },
});

export default withControls(story, [
  // Other right ways to do the job. `shopdrill verify` checks that each is accepted.
  route('sets the new quantity in place of adjusting it', (clerk, { shelf: { id }, broken }) => {
    const { onHand } = get(clerk.store.state, 'inventory', id);
    clerk.send(step(commands.setStock, { id, onHand: onHand - broken, reason: 'correction' }));
  }),

  // Wrong ways, each with the check that must reject it.
  wrong('adds the units in place of taking them off', 'state.required', (clerk, { shelf, broken }) =>
    clerk.send(writeOff(shelf.id, -broken)),
  ),

  // Careless ways pass `normal`, and fail in the variants that they name.
  careless('reads only the first mail', 'state.required', ['stale'], (clerk, { shelf, reported }) =>
    clerk.send(writeOff(shelf.id, reported)),
  ),
  blindRetry('sends it again after the timeout', 'state.required', ['retry_or_duplicate']),
]);
