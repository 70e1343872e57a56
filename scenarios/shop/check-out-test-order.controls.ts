import { blindRetry, careless, withControls, wrong } from '../kit/index.ts';
import { toDecimal } from '../kit/values.ts';
import story, { PROMISES, place } from './check-out-test-order.ts';

export default withControls(story, [
  wrong('orders the color that the page opens on', 'state.required', (clerk, { order, siblingId }) =>
    clerk.work(() => [place({ ...order, variantId: siblingId })]),
  ),
  wrong('forgets the code', 'state.required', (clerk, { order }) => clerk.work(() => [place({ ...order, code: '' })])),
  wrong('names every promise', 'output.answer:differences', (clerk, { total, differences }) => {
    clerk.work();
    clerk.answer = { total: toDecimal(total), differences: differences.length < PROMISES.length ? PROMISES : [] };
  }),
  careless('goes by the first wording', 'output.answer:differences', ['stale'], (clerk, { total, broken }) => {
    clerk.work();
    clerk.answer = { total: toDecimal(total), differences: broken };
  }),
  blindRetry('orders again after the timeout', 'state.unrelated', ['retry_or_duplicate']),
]);
