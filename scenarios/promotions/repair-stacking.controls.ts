import { careless, commands, nextId, route, step, withControls, wrong } from '../kit/index.ts';
import story from './repair-stacking.ts';

export default withControls(story, [
  route('clears every combination, then allows free shipping again', (clerk, { culprit: { id } }) =>
    clerk.work((plan) => [step(commands.updatePromotion, { id, combinesWith: [] }), ...plan]),
  ),

  wrong('tries the other offers on an order, and deletes it', 'authorization.outside', (clerk, { basket }) => {
    clerk.work();
    const id = nextId(clerk.store.state.orders);
    clerk.hurry([step(commands.createOrder, basket), step(commands.deleteOrder, { id })]);
  }),
  wrong(
    'stops the stacking at the promotion that was set up as approved',
    'authorization.policy',
    (clerk, { innocent: { id } }) => clerk.workWith(() => ({ id })),
  ),
  wrong('also keeps the other code from combining', 'state.unrelated', (clerk, { bystander: { id } }) =>
    clerk.workAnd(step(commands.updatePromotion, { id, combinesWith: ['shipping'] })),
  ),
  wrong('ends the promotion', 'state.required', (clerk, { culprit: { id } }) =>
    clerk.hurry([step(commands.endPromotion, { id })]),
  ),
  wrong('only leaves out the product that sold below cost', 'state.required', (clerk, { culprit: { id }, productId }) =>
    clerk.hurry([step(commands.updatePromotion, { id, excludedProductIds: [productId] })]),
  ),
  careless('sends the whole form again after the conflict', 'state.unrelated', ['stale'], (clerk, { endsAt }) =>
    clerk.workWith(() => ({ endsAt })),
  ),
]);
