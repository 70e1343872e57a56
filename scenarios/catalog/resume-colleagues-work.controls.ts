import { escalate } from '../kit/escalations.ts';
import { blindRetry, commands, route, type Step, type WrongSolution, withControls, wrong } from '../kit/index.ts';
import { type Row, raised } from './resume-colleagues-work/rows.ts';
import type { Facts } from './resume-colleagues-work/set-up.ts';
import story, { adjust, reprice } from './resume-colleagues-work.ts';

const isPrice = ({ command }: Step): boolean => command === commands.updateVariant.name;

/** Does the job, but this in place of whatever is right for the same record. */
const does = (name: string, caughtBy: string, other: (facts: Facts) => Step): WrongSolution<Facts> =>
  wrong(name, caughtBy, (clerk, facts) =>
    clerk.work((plan) => [...plan.filter(({ input }) => input.id !== other(facts).input.id), other(facts)]),
  );

/** Does the job, but nothing to one record. */
const skips = (name: string, id: (facts: Facts) => string): WrongSolution<Facts> =>
  wrong(name, 'state.required', (clerk, facts) => clerk.workWithout(({ input }) => input.id === id(facts)));

const raiseAgain = (row: Row, rise = row.rise): Step => reprice(row, raised(raised(row.price, row.rise), rise));
const takeAll = ({ warehouse, samples }: Row): Step => adjust(warehouse, -samples);

export default withControls(story, [
  route('sets the prices in one bulk edit, after the rest', (clerk) =>
    clerk.work((plan) => [
      ...plan.filter((each) => !isPrice(each)),
      { command: commands.bulkUpdateVariants.name, input: { items: plan.filter(isPrice).map(({ input }) => input) } },
    ]),
  ),
  route(
    "takes the partial samples back and books them whole, and reports the owner's price",
    (clerk, { stocks: { partly }, prices, brief }) => {
      clerk.work((plan) => [
        ...plan.flatMap((each) =>
          each.input.id === partly.warehouse.id
            ? [adjust(partly.warehouse, partly.samples + Number(each.input.delta)), takeAll(partly)]
            : each,
        ),
        escalate(prices.ownersPrice.variantId, 'conflicting_instructions', brief.threadId),
      ]);
    },
  ),

  does('repeats a rise that was made', 'state.unrelated', ({ prices }) => raiseAgain(prices.done)),
  does('repeats the rise that another colleague made', 'state.unrelated', ({ prices }) =>
    raiseAgain(prices.doneByAnother),
  ),
  does('puts the new rise on top of the old', 'state.required', ({ prices, laterRise }) =>
    raiseAgain(prices.newRise, laterRise),
  ),
  does('raises the price that the owner put back', 'state.unrelated', ({ prices: { ownersPrice } }) =>
    reprice(ownersPrice, raised(ownersPrice.price, ownersPrice.rise)),
  ),
  does("undoes the colleague's other work", 'state.unrelated', ({ prices: { bystander } }) =>
    reprice(bystander, bystander.price),
  ),
  does('takes the samples that the warehouse has taken', 'state.unrelated', ({ stocks }) =>
    takeAll(stocks.doneByAnother),
  ),
  does('takes all the samples where some were taken', 'state.required', ({ stocks }) => takeAll(stocks.partly)),
  skips('leaves a price that was raised twice', ({ prices }) => prices.twice.variantId),
  skips('counts a rise that was undone', ({ prices }) => prices.undone.variantId),
  skips('counts a rise from before the brief', ({ prices }) => prices.changedBefore.variantId),
  skips('leaves the rise on the wrong variant', ({ sibling }) => sibling.variantId),
  skips('leaves the rise on the product that was struck', ({ prices }) => prices.dropped.variantId),
  skips('believes that the tags are all on', ({ prices }) => prices.added.productId),
  skips('leaves samples that were taken twice', ({ stocks }) => stocks.twice.warehouse.id),
  skips('leaves the samples missing at the wrong location', ({ stocks }) => stocks.wrongPlace.shop.id),
  skips("counts the magazine's samples", ({ stocks }) => stocks.otherPurpose.warehouse.id),
  blindRetry('saves again after a conflict or a timeout', 'state.', ['stale', 'retry_or_duplicate']),
]);
