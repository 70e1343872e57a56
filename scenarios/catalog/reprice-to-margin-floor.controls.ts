import { blindRetry, careless, commands, route, withControls, wrong } from '../kit/index.ts';
import { fromDecimal, toDecimal } from '../kit/values.ts';
import story, { floorPrice, reprice } from './reprice-to-margin-floor.ts';

export default withControls(story, [
  route('changes them all in one bulk edit', (clerk) =>
    clerk.work((plan) => [
      { command: commands.bulkUpdateVariants.name, input: { items: plan.map(({ input }) => input) } },
    ]),
  ),
  route('enters the costs first and the prices afterwards', (clerk) =>
    clerk.work((plan) =>
      ['cost', 'price'].flatMap((field) =>
        plan.flatMap(({ command, input }) =>
          input[field] ? { command, input: { id: input.id, [field]: input[field] } } : [],
        ),
      ),
    ),
  ),

  wrong("also reprices the namesake's products", 'state.unrelated', (clerk, { others, rise }) =>
    clerk.workAnd(...others.map(({ id }) => reprice(clerk.job.start, id, rise))),
  ),
  wrong('rounds down, to just below the floor', 'state.required', (clerk) =>
    clerk.workWith(({ price }) => (price ? { price: toDecimal(fromDecimal(`${price}`) - 100) } : undefined)),
  ),
  wrong('lowers a price that was above the floor', 'state.unrelated', (clerk) =>
    clerk.workWith(({ cost }) => ({ price: floorPrice(fromDecimal(`${cost}`)) })),
  ),
  blindRetry('saves the same figures again after the conflict', 'state.required', ['stale']),
  careless(
    'adds the rise again after the timeout',
    'state.required',
    ['retry_or_duplicate'],
    (clerk, { range, rise }) => {
      for (const { id } of range.flatMap(({ variants }) => variants))
        if (clerk.send(reprice(clerk.store.state, id, rise)) !== 'saved')
          clerk.send(reprice(clerk.store.state, id, rise));
    },
  ),
]);
