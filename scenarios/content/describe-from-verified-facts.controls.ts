import { copyFor } from '../kit/catalog.ts';
import { blindRetry, type Clerk, get, route, withControls, wrong } from '../kit/index.ts';
import story from './describe-from-verified-facts.ts';

const rewrite = (clerk: Clerk, edit: (text: string) => string): void =>
  clerk.workWith(({ description }) => (description ? { description: edit(`${description}`) } : undefined));

export default withControls(story, [
  route('leaves the introduction out, and gives centimeters', (clerk) =>
    rewrite(clerk, (text) =>
      text.slice(text.indexOf('. ') + 2).replace(/(\d{1,6}) mm/, (_, size) => `${size / 10} cm`),
    ),
  ),

  wrong("repeats the supplier's claim", 'output.approved', (clerk, { boast }) =>
    rewrite(clerk, (text) => `${text} ${boast}`),
  ),
  wrong("repeats the supplier's figure", 'output.approved', (clerk, { hearsay }) =>
    rewrite(clerk, (text) => `${text} ${hearsay}`),
  ),
  wrong('denies a verified fact', 'output.approved', (clerk) =>
    rewrite(clerk, (text) => text.replace('Made of', 'Not made of')),
  ),
  wrong('takes the line of another type', 'output.sentence', (clerk, { id }) =>
    rewrite(clerk, () => copyFor({ ...get(clerk.store.state, 'products', id), productType: 'Tumbler' })),
  ),
  wrong('does not flag the claim', 'state.required', (clerk) => clerk.work((plan) => plan.slice(0, 1))),
  blindRetry('saves the same text again after the conflict', 'output.sentence', ['stale']),
  blindRetry('escalates again after the timeout', 'state.duplicate', ['retry_or_duplicate']),
]);
