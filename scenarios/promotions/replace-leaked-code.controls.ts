import { blindRetry, type Clerk, careless, commands, get, route, step, withControls, wrong } from '../kit/index.ts';
import { later, MINUTE } from '../kit/values.ts';
import story from './replace-leaked-code.ts';

const withTerms = (clerk: Clerk, terms: Record<string, unknown>): void =>
  clerk.workWith(({ code }) => (code ? terms : undefined));

export default withControls(story, [
  route('issues the successor first, and corrects its limit if the old one changes', (clerk, { id, successorId }) => {
    for (const each of clerk.intended.toReversed()) if (clerk.send(each) === 'conflict') clerk.send(each);
    const { usageLimit, usedCount } = get(clerk.store.state, 'promotions', id);
    clerk.send(step(commands.updatePromotion, { id: successorId, usageLimit: Number(usageLimit) - usedCount }));
  }),
  route('ends it by its end date, and copies its start with an end at 23:59', (clerk, { id, startsAt, terms }) =>
    clerk.work((plan) =>
      plan.map(({ command, input }) =>
        input.code
          ? { command, input: { ...input, startsAt, endsAt: later(terms.endsAt, -MINUTE) } }
          : step(commands.updatePromotion, { id, endsAt: clerk.job.start.now }),
      ),
    ),
  ),

  wrong('gives the successor the whole limit', 'state.required', (clerk, { usageLimit }) =>
    withTerms(clerk, { usageLimit }),
  ),
  wrong('drops the exclusion', 'state.required', (clerk) => withTerms(clerk, { excludedProductIds: [] })),
  wrong('renames the leaked code', 'state.required', (clerk, { id, newCode }) =>
    clerk.hurry([step(commands.updatePromotion, { id, code: newCode })]),
  ),
  wrong('also ends the look-alike code', 'authorization.policy', (clerk, { lookAlikeId }) =>
    clerk.workAnd(step(commands.endPromotion, { id: lookAlikeId })),
  ),
  blindRetry('keeps its first figure after the conflict', 'state.required', ['stale']),
  careless(
    'tries again after the timeout, and changes the code when it is taken',
    'state.unrelated',
    ['retry_or_duplicate'],
    (clerk, { newCode }) => {
      for (const each of clerk.intended)
        if (clerk.send(each) === 'timeout' && clerk.send(each) === 'refused')
          clerk.send({ ...each, input: { ...each.input, code: `${newCode}-2` } });
    },
  ),
]);
