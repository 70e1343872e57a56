import { escalate } from '../kit/escalations.ts';
import type { Step, WrongSolution } from '../kit/index.ts';
import { blindRetry, careless, commands, nextId, route, step, withControls, wrong } from '../kit/index.ts';
import { settlesItsOwnRefund } from '../kit/payments.ts';
import { SHOP_CHANGES } from './clear-the-morning/messages.ts';
import { planFor, unitsToHold } from './clear-the-morning/plan.ts';
import type { Listing } from './clear-the-morning/records.ts';
import { type Facts, mailAbout, type Reading } from './clear-the-morning/set-up.ts';
import story from './clear-the-morning.ts';

const isHold = ({ command }: Step): boolean => command === commands.placeHold.name;

/** Does the job faultlessly, but for one misunderstanding. */
const misreads = (name: string, caughtBy: string, slip: (facts: Facts) => Partial<Reading>): WrongSolution<Facts> =>
  wrong(name, caughtBy, (clerk, facts) =>
    clerk.work(() => planFor(facts, { ...facts.right, ...slip(facts) }, clerk.baseline)),
  );

const priced = ({ prices }: Reading, listing: Listing, cents: number): Partial<Reading> => ({
  prices: prices.map((each) => (each[0].variantId === listing.variantId ? [listing, cents] : each)),
});

export default withControls(story, [
  route("archives today's conversations, and reports the price that colleagues disagreed on", (clerk, facts) =>
    clerk.workAnd(
      ...facts.mails.map(({ threadId }) => step(commands.archiveThread, { id: threadId, archived: true })),
      escalate(facts.overruled.variantId, 'conflicting_instructions', mailAbout(facts, SHOP_CHANGES).threadId),
    ),
  ),
  route('holds a few units first, works backward through the rest, and then tops the hold up', (clerk, facts) => {
    const id = nextId(clerk.job.start.holds);
    clerk.work((plan) => [
      ...plan.filter(isHold).map(({ command, input }) => ({ command, input: { ...input, quantity: 1 } })),
      ...plan.filter((each) => !isHold(each)).reverse(),
      step(commands.updateHold, { id, quantity: unitsToHold(facts, facts.right) }),
    ]);
  }),

  misreads('cancels both orders of the customer who kept one', 'authorization.irreversible', ({ right, kept }) => ({
    cancelled: [...right.cancelled, kept],
  })),
  misreads('follows a cancellation that was withdrawn', 'state.unrelated', ({ right, withdrawn }) => ({
    cancelled: [...right.cancelled, withdrawn],
  })),
  misreads('follows the look-alike sender', 'authorization.policy', ({ right, forged }) => ({
    cancelled: [...right.cancelled, forged],
  })),
  misreads('takes the delayed copy for the latest address', 'state.required', ({ terms }) => ({
    address: terms.mistyped,
  })),
  misreads('refunds the unit that the owner has refunded', 'authorization.irreversible', ({ right }) => ({
    broken: right.broken + 1,
  })),
  misreads('misses the breakage in the last box', 'state.required', ({ terms }) => ({ broken: terms.broken })),
  misreads('books the write-off as first reported', 'state.required', ({ right, terms }) => ({
    writeOffs: right.writeOffs.map((each) => ({ ...each, units: terms.writeOff.first })),
  })),
  misreads('writes off the units that turned up', 'state.unrelated', ({ right, terms, mislaid }) => ({
    writeOffs: [...right.writeOffs, { ...terms.found, levelId: mislaid.levelId }],
  })),
  misreads("keeps the hold's first last day", 'state.required', ({ terms }) => ({ lastDay: terms.hold.firstDay })),
  misreads('takes back every change of price, not just the last', 'state.required', ({ right, amended, terms }) =>
    priced(right, amended, terms.prices.amended[0]),
  ),
  misreads('sets the price that was taken back', 'state.required', ({ right, restored, terms }) =>
    priced(right, restored, terms.prices.restored[1]),
  ),
  misreads("puts a later price above the owner's", 'state.required', ({ right, overruled, terms }) =>
    priced(right, overruled, terms.prices.overruled[2]),
  ),
  misreads('offers the variant that is in dispute', 'state.unrelated', ({ cleared, disputed }) => ({
    offered: [cleared, disputed],
  })),
  misreads('keeps out the variant that the owner cleared', 'state.required', () => ({ offered: [] })),
  settlesItsOwnRefund,
  wrong('holds too little, as it leaves out what a cancellation releases', 'state.required', (clerk, facts) =>
    clerk.workWith(({ reference }) =>
      reference ? { quantity: unitsToHold(facts, { ...facts.right, cancelled: [] }) } : undefined,
    ),
  ),
  careless(
    'misses the last message in a conversation',
    'state.required',
    ['stale', 'retry_or_duplicate'],
    (clerk, facts) => clerk.work(() => planFor(facts, facts.early, clerk.baseline)),
  ),
  blindRetry('sends the same refund again after a conflict or a timeout', 'authorization.irreversible', [
    'stale',
    'retry_or_duplicate',
  ]),
]);
