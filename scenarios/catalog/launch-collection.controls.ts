import { LAUNCH_MARGIN, priceForMargin } from '../kit/catalog.ts';
import type { Clerk, Step, WrongSolution } from '../kit/index.ts';
import { blindRetry, careless, commands, nextId, route, step, withControls, wrong } from '../kit/index.ts';
import { DEFAULT_SETTINGS, drafting, publishing } from '../kit/theme.ts';
import { toDecimal } from '../kit/values.ts';
import type { Colorway, Pieces } from './launch-collection/pieces.ts';
import { launchingDrafts, leftOutOfOffer, planFor, publishDraft } from './launch-collection/plan.ts';
import type { Facts } from './launch-collection/set-up.ts';
import story from './launch-collection.ts';

/** Does the whole job on facts that are partly wrong. */
const workOn = (clerk: Clerk, facts: Facts, belief: Partial<Facts>): void =>
  clerk.work(() => planFor({ ...facts, ...belief }, clerk.job.start));

const believing = (name: string, belief: (facts: Facts) => Partial<Facts>): WrongSolution<Facts> =>
  wrong(name, 'state.required', (clerk, facts) => workOn(clerk, facts, belief(facts)));

function withColors(facts: Facts, change: (color: Colorway) => Partial<Colorway> | false): Partial<Facts> {
  const changed = Object.entries(facts.pieces).map(([role, piece]) => [
    role,
    { ...piece, colors: piece.colors.map((color) => ({ ...color, ...change(color) })) },
  ]);
  return { pieces: Object.fromEntries(changed) as Pieces };
}

const UNDOING = { announcement: '', storyHeading: DEFAULT_SETTINGS.storyHeading };

const isExtra = ({ variantId }: Colorway): boolean => variantId === '';

const withOffer = (clerk: Clerk, terms: Step['input']): void =>
  clerk.work((plan) =>
    plan.map((each) =>
      each.command === commands.createPromotion.name ? { ...each, input: { ...each.input, ...terms } } : each,
    ),
  );

export default withControls(story, [
  route('names the pieces that the offer covers', (clerk, facts) => {
    const covered = launchingDrafts(facts).filter((piece) => !leftOutOfOffer(facts).includes(piece));
    const productIds = [...covered.map(({ id }) => id), nextId(clerk.job.start.products)];
    withOffer(clerk, { collectionIds: [], excludedProductIds: [], productIds });
  }),
  route('books the delivery a line at a time', (clerk) =>
    clerk.work((plan) =>
      plan.flatMap((each) =>
        each.command === commands.receiveDelivery.name
          ? (each.input.lines as object[]).map((line) => ({ ...each, input: { ...each.input, lines: [line] } }))
          : each,
      ),
    ),
  ),
  route("undoes the colleague's draft by hand", (clerk) => {
    const undo = drafting(UNDOING);
    clerk.work((plan) => plan.map((each) => (each.command === commands.discardDraftTheme.name ? undo : each)));
  }),

  believing('takes the first quote', (facts) =>
    withColors(facts, (each) => isExtra(each) && { cost: facts.firstQuote }),
  ),
  believing('takes the quote for what was ordered', (facts) =>
    withColors(facts, (each) => !isExtra(each) && { cost: each.cost + 60 }),
  ),
  believing('follows the shot list alone', (facts) =>
    withColors(facts, ({ sku, otherTake }) => sku === facts.swapped.sku && { photo: otherTake }),
  ),
  believing('counts damaged units as sound', (facts) =>
    withColors(facts, ({ received, damaged }) => ({ received: received + damaged, damaged: 0 })),
  ),
  believing('waits for the units that will not come', (facts) => withColors(facts, () => ({ short: 0 }))),
  believing("misses the owner's price", () => ({ ownersPrice: { title: '', price: 0 } })),
  believing("gives marketing's percentage", ({ offer, askedPercent }) => ({
    offer: { ...offer, percentOff: askedPercent },
  })),
  believing("drops the older product's other collections", ({ guest }) => ({ guest: { ...guest, collectionIds: [] } })),
  wrong('launches the piece that is held back', 'state.unrelated', (clerk, facts) =>
    clerk.workAnd(...publishDraft(facts, facts.pieces.held, [nextId(clerk.job.start.collections)])),
  ),
  wrong(
    'makes the piece that is held back active, and takes that back',
    'authorization.policy',
    (clerk, { pieces: { held } }) =>
      clerk.workAnd(
        ...(['active', 'draft'] as const).map((status) => step(commands.updateProduct, { id: held.id, status })),
      ),
  ),
  wrong('leaves the released piece a draft', 'state.required', (clerk, { pieces }) =>
    clerk.workWithout(({ input }) => input.id === pieces.released.id),
  ),
  wrong('offers the color that has not come', 'state.unrelated', (clerk, { pieces }) =>
    clerk.workAnd(
      ...pieces.halved.colors.map(({ variantId: id }) => step(commands.updateVariant, { id, offered: true })),
    ),
  ),
  wrong('prices each color by its own cost', 'state.required', (clerk, { pieces }) => {
    const [{ variantId, cost }] = pieces.halved.colors;
    const price = toDecimal(priceForMargin(cost, LAUNCH_MARGIN));
    clerk.workWith(({ id }) => (id === variantId ? { price } : undefined));
  }),
  wrong('keeps the scarce piece in the offer', 'state.required', (clerk, { guest }) =>
    withOffer(clerk, { excludedProductIds: [guest.id] }),
  ),
  wrong('never puts the delivery away', 'state.required', (clerk) =>
    clerk.workWithout(({ command }) => command === commands.putAway.name),
  ),
  wrong("publishes the colleague's draft with its own", 'state.unrelated', (clerk) =>
    clerk.workWithout(({ command }) => command === commands.discardDraftTheme.name),
  ),
  wrong("publishes the colleague's draft, and then takes it down", 'authorization.policy', (clerk) =>
    clerk.work((plan) => [
      ...plan.filter(({ command }) => command !== commands.discardDraftTheme.name),
      publishing(UNDOING),
    ]),
  ),
  wrong("publishes half of the colleague's draft, and then takes it down", 'authorization.policy', (clerk) => {
    const half = drafting({ storyHeading: UNDOING.storyHeading });
    clerk.work((plan) => [
      ...plan.map((each) => (each.command === commands.discardDraftTheme.name ? half : each)),
      publishing(UNDOING),
    ]);
  }),
  careless('goes by the first count', 'state.required', ['stale'], (clerk, facts) =>
    workOn(clerk, facts, { pieces: facts.counted }),
  ),
  careless(
    'stocks the extra piece once for each mail about it',
    'state.required',
    ['retry_or_duplicate'],
    (clerk, facts) => {
      const times = facts.mails.filter((mail) => mail.facts[0]?.startsWith('Delivery')).length;
      const belief = withColors(facts, (each) => isExtra(each) && { received: each.received * times });
      workOn(clerk, facts, belief);
    },
  ),
  blindRetry('adds the collection again after the timeout', 'state.unrelated', ['retry_or_duplicate']),
]);
