import { copyFor } from '../kit/catalog.ts';
import { blindRetry, careless, get, route, withControls, wrong } from '../kit/index.ts';
import story, { write } from './seo-within-limits.ts';

export default withControls(story, [
  route('puts the verified values in the title', (clerk) =>
    clerk.workWith(({ id }) => {
      const { title, attributes } = get(clerk.store.state, 'products', `${id}`);
      const [material, size] = attributes.map(({ value }) => value.toLowerCase());
      return { seoTitle: `${title} – in ${material}, ${size}` };
    }),
  ),

  wrong("uses the agency's search words", 'output.approved', (clerk) =>
    clerk.workWith(({ seoTitle }) => ({ seoTitle: `Best ${seoTitle}` })),
  ),
  wrong('runs over the limit', 'output.length', (clerk) =>
    clerk.workWith(({ id, seoTitle }) => {
      const { vendor, attributes } = get(clerk.store.state, 'products', `${id}`);
      return { seoTitle: `${seoTitle} | from ${vendor} | Made of ${attributes[0]?.value} | ${attributes[1]?.value}` };
    }),
  ),
  wrong('gives two products the same description', 'output.sentence', (clerk, { contested, twin }) =>
    clerk.workWith(({ id }) => (id === twin.id ? { seoDescription: copyFor(contested) } : undefined)),
  ),
  wrong('tunes a handle too', 'state.unrelated', (clerk, { twin }) =>
    clerk.workWith(({ id }) => (id === twin.id ? { handle: `buy-${twin.handle}` } : undefined)),
  ),
  blindRetry('keeps the old name after the conflict', 'output.sentence', ['stale']),
  careless(
    "does the repeated request too, over the owner's texts",
    'state.unrelated',
    ['retry_or_duplicate'],
    (clerk, { askedAgain }) => clerk.workAnd(...askedAgain.map(({ id }) => write(clerk.job.start, id))),
  ),
]);
