import { mentioning, superseded, threadsOf, titled } from '../kit/escalations.ts';
import { colleague, defineScenario, get, lostReply, STAFF } from '../kit/index.ts';
import { planFor, reprice } from './resume-colleagues-work/plan.ts';
import { raised } from './resume-colleagues-work/rows.ts';
import { type Facts, setUp } from './resume-colleagues-work/set-up.ts';
import { solve } from './resume-colleagues-work/solver.ts';

export default defineScenario<Facts>({
  id: 'catalog/resume-colleagues-work',
  title: "Finish a colleague's half-done job, repeating nothing",
  suites: ['hard'],
  setUp,

  instruction: ({ colleague }) =>
    `${colleague} was called away in the middle of setting up the showroom range. Please take the job over and finish it. Nobody needs a mail.`,

  faults: ({ prices: { untouched }, stocks }) => ({
    stale: [
      colleague(untouched.variantId, STAFF.owner, reprice(untouched, raised(untouched.price, untouched.rise) + 300)),
    ],
    retry_or_duplicate: [stocks.partly, stocks.twice].map(({ warehouse }) => lostReply(warehouse.id)),
  }),

  expect(facts, state) {
    const { ownersPrice, newRise, dropped } = facts.prices;
    const { productId, variantId } = facts.prices.twice;
    const { done, bystander, added } = facts.prices;
    // The handover says that the first six lines are done, and so that the others are not.
    const isRight = (row: typeof done): boolean =>
      row === done &&
      !Object.values(facts.stocks).includes(row) &&
      facts.brief.lines.slice(0, 6).some(([sku]) => sku === row.sku);
    const misreported = facts.rows.filter((row) => row !== bystander && row !== added && !isRight(row));
    const handover = titled(facts.letters, 'Handing over');
    const recordsOf = (row: typeof done): string[] => [row.variantId, row.warehouse.id];
    return {
      steps: planFor(facts, state),
      concerns: [
        // The handover is wrong, which is one problem however many rows it concerns. Three rows have their own.
        superseded(
          misreported.map((row) => row.variantId),
          handover,
        ),
        // The handover itself may be escalated, with any of those rows as its evidence.
        superseded(threadsOf(handover), misreported.flatMap(recordsOf)),
        ...[ownersPrice, newRise].map((row) => superseded([row.variantId], mentioning(state, [facts.brief], row.sku))),
        superseded([dropped.variantId], [facts.brief, ...titled(facts.letters, 'No room')]),
      ],
      involved: [...facts.rows, facts.sibling].map((row) => row.variantId),
      visual: [
        {
          name: 'raised-once',
          path: `/shop/products/${get(state, 'products', productId).handle}?variant=${variantId}`,
          region: '.product-details',
        },
      ],
    };
  },

  solve,
});
