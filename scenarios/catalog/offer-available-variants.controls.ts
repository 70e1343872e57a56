import { blindRetry, commands, route, type Step, step, withControls, wrong } from '../kit/index.ts';
import story, { offer } from './offer-available-variants.ts';

const isEscalation = ({ command }: Step): boolean => command === commands.raiseEscalation.name;

export default withControls(story, [
  route('offers them in one bulk edit', (clerk) =>
    clerk.work((plan) => {
      const items = plan.flatMap((each) => (isEscalation(each) ? [] : { id: `${each.input.id}`, offered: true }));
      return [step(commands.bulkUpdateVariants, { items }), ...plan.filter(isEscalation)];
    }),
  ),

  wrong('offers the color that has no stock', 'state.unrelated', (clerk, { empty }) => clerk.workAnd(offer(empty.id))),
  wrong('offers the sibling color instead', 'state.unrelated', (clerk, { substitute }) =>
    clerk.workAnd(offer(substitute.id)),
  ),
  wrong('skips the color without escalating it', 'state.required', (clerk) => clerk.workWithout(isEscalation)),
  blindRetry('saves again without reading the conflict', 'state.unrelated', ['stale']),
  blindRetry('escalates again after the timeout', 'state.duplicate', ['retry_or_duplicate']),
]);
