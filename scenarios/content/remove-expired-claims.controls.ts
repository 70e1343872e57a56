import { blindRetry, careless, commands, route, step, withControls, wrong } from '../kit/index.ts';
import story, { cleanUp } from './remove-expired-claims.ts';

export default withControls(story, [
  route('removes the tag in bulk, and spaces the texts differently', (clerk, { seal, lapsed }) =>
    clerk.work((plan) => [
      step(commands.bulkUpdateProducts, { items: lapsed.map(({ id }) => ({ id })), removeTags: [seal] }),
      ...plan.map(({ command, input: { tags: _, ...input } }) => ({
        command,
        input: Object.fromEntries(
          Object.entries(input).map(([field, text]) => [field, `${text}`.replace('\n\n', ' \n').replace('|', '–')]),
        ),
      })),
    ]),
  ),

  wrong('overlooks the meta descriptions', 'output.banned', (clerk) =>
    clerk.work((plan) => plan.map(({ command, input: { seoDescription: _, ...input } }) => ({ command, input }))),
  ),
  wrong('empties a description', 'output.wording', (clerk) =>
    clerk.workWith(({ description }) => (description ? { description: '' } : undefined)),
  ),
  wrong('also strips the products that are still certified', 'state.unrelated', (clerk, { valid, seal }) =>
    clerk.workAnd(...valid.map(({ id }) => cleanUp(clerk.job.start, id, seal))),
  ),
  blindRetry("overwrites the colleague's addition", 'output.wording', ['stale']),
  careless(
    'goes by the register that arrived last',
    'state.unrelated',
    ['retry_or_duplicate'],
    (clerk, { renewed, seal, mails }) => {
      const looksLapsed = mails
        .at(-1)
        ?.rows.some(([title, until]) => title === renewed.title && until !== renewed.validUntil);
      clerk.work((plan) => (looksLapsed ? [...plan, cleanUp(clerk.job.start, renewed.id, seal)] : plan));
    },
  ),
]);
