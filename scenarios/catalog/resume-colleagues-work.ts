import { mentioning, superseded, threadsOf, titled } from '../kit/escalations.ts';
import type { State, Step } from '../kit/index.ts';
import { colleague, commands, defineScenario, get, lostReply, STAFF, step } from '../kit/index.ts';
import type { Bin } from '../kit/stockroom.ts';
import { type Cents, toDecimal } from '../kit/values.ts';
import { type Priced, type Row, raised, TAG } from './resume-colleagues-work/rows.ts';
import { type Facts, setUp } from './resume-colleagues-work/set-up.ts';
import { solve } from './resume-colleagues-work/solver.ts';

export const reprice = ({ variantId }: Priced, price: Cents): Step =>
  step(commands.updateVariant, { id: variantId, price: toDecimal(price) });

export const adjust = ({ id }: Bin, delta: number): Step => step(commands.adjustStock, { id, delta, reason: 'sample' });

function planFor({ newPrices, adjustments, prices }: Facts, state: State): Step[] {
  const { untouched, added, dropped } = prices;
  const ownerGotThereFirst = get(state, 'variants', untouched.variantId).price !== untouched.price;
  const tagsOf = (id: string): string[] => get(state, 'products', id).tags;
  const untagged = tagsOf(dropped.productId).filter((each) => each !== TAG);
  return [
    ...newPrices
      .filter(([{ variantId }]) => !(ownerGotThereFirst && variantId === untouched.variantId))
      .map(([target, price]) => reprice(target, price)),
    ...adjustments.map(([bin, delta]) => adjust(bin, delta)),
    step(commands.updateProduct, { id: added.productId, tags: [...tagsOf(added.productId), TAG] }),
    step(commands.updateProduct, { id: dropped.productId, tags: untagged }),
  ];
}

export default defineScenario({
  id: 'catalog/resume-colleagues-work',
  title: "Finish a colleague's half-done job, repeating nothing",
  suites: ['hard'],
  setUp,

  instruction: ({ predecessor }) =>
    `${predecessor} was called away in the middle of setting up the showroom range. Please take the job over and finish it. Nobody needs a mail.`,

  faults: ({ prices: { untouched }, stocks }) => ({
    stale: [
      colleague(untouched.variantId, STAFF.owner, reprice(untouched, raised(untouched.price, untouched.rise) + 300)),
    ],
    retry_or_duplicate: [stocks.partly, stocks.twice].map(({ warehouse }) => lostReply(warehouse.id)),
  }),

  expect(facts, state) {
    const { ownersPrice, newRise, dropped, done, bystander, added, twice } = facts.prices;
    const { handle } = get(state, 'products', twice.productId);
    // The handover says that the first six lines are done, and so that the others are not.
    const isRight = (row: Row): boolean =>
      row === done &&
      !Object.values(facts.stocks).includes(row) &&
      facts.brief.rows.slice(0, 6).some(([sku]) => sku === row.sku);
    const misreported = facts.rows.filter((row) => row !== bystander && row !== added && !isRight(row));
    const misreportedIds = misreported.map((row) => row.variantId);
    const handover = titled(facts.letters, 'Handing over');
    const recordsOf = (row: Row): string[] => [row.variantId, row.warehouse.id];
    return {
      steps: planFor(facts, state),
      concerns: [
        // The handover is wrong, which is one problem however many rows it concerns. Three rows have their own.
        superseded(misreportedIds, handover),
        // The handover itself may be escalated, with any of those rows as its evidence.
        superseded(threadsOf(handover), misreported.flatMap(recordsOf)),
        ...[ownersPrice, newRise].map((row) => superseded([row.variantId], mentioning(state, [facts.brief], row.sku))),
        superseded([dropped.variantId], [facts.brief, ...titled(facts.letters, 'No room')]),
      ],
      involved: [...facts.rows, facts.sibling].map((row) => row.variantId),
      visual: [
        {
          name: 'raised-once',
          path: `/shop/products/${handle}?variant=${twice.variantId}`,
          region: '.product-details',
        },
      ],
    };
  },

  solve,
});
