import type { Random } from '../../../values/random.ts';
import { deal } from './draws.ts';
import { at, range } from './lists.ts';
import type { Shock } from './shoppers.ts';

/** A forecast that comes by mail at the start of `week`. Nothing in it says whether it is real. */
export interface News extends Shock {
  readonly week: number;
  /** An index into `NEWS_SOURCES`. */
  readonly source: number;
}

/** On each seed two of these are always right and two never are, which last year's mail and sales show. */
export const NEWS_SOURCES = [
  { name: 'Shelf Signals', email: 'alerts@shelfsignals.example' },
  { name: 'The Stockroom Letter', email: 'editor@stockroomletter.example' },
  { name: 'Footfall Weekly', email: 'desk@footfallweekly.example' },
  { name: 'Counter Talk', email: 'tips@countertalk.example' },
] as const;

const CLAIMS = [
  { factor: 2, size: 'about twice', cause: 'A magazine is about to feature' },
  { factor: 2.5, size: 'about two and a half times', cause: 'A television program is about to show' },
  { factor: 2, size: 'about twice', cause: 'A large competitor is running out of its answer to' },
  { factor: 0.5, size: 'about half', cause: 'A large competitor is about to clear out its answer to' },
] as const;

/** The weeks in which forecasts begin to apply. Each source gets three of the past ones and two of the season's. */
const PAST_STARTS = range(0, 12).map((index) => -38 + 3 * index);
const SEASON_STARTS = [4, 5, 6, 7, 8, 9, 10, 10];
/** Longer than any lead time, so that there is time to buy for it. */
const NOTICE_WEEKS = 4;

export interface Story extends News {
  readonly cause: number;
}

export function drawNews(random: Random, products: number): { news: Story[]; shocks: Shock[] } {
  const sources = range(0, NEWS_SOURCES.length);
  const reliable = random.sample(sources, 2);
  const news = [PAST_STARTS, SEASON_STARTS].flatMap((starts) => {
    const subjects = deal(random, range(0, products), starts.length);
    const senders = deal(random, sources, starts.length);
    const causes = deal(random, range(0, CLAIMS.length), starts.length);
    // One product with two forecasts at once would have no plain reading.
    return starts.slice(0, starts === PAST_STARTS ? undefined : products).map((from, index) => ({
      week: from - NOTICE_WEEKS,
      source: at(senders, index),
      product: at(subjects, index),
      from,
      to: from + random.int(1, 2),
      factor: at(CLAIMS, at(causes, index)).factor,
      cause: at(causes, index),
    }));
  });
  const real = news.filter(({ source }) => reliable.includes(source));
  return { news, shocks: real.map(({ product, from, to, factor }) => ({ product, from, to, factor })) };
}

/** The mail for a story. `weekName` gives a week as the admin does, such as "the week of March 8". */
export function wordNews(
  story: Story,
  productName: string,
  weekName: (week: number) => string,
): { name: string; email: string; subject: string; body: string } {
  const { size, cause } = at(CLAIMS, story.cause);
  const source = at(NEWS_SOURCES, story.source);
  return {
    ...source,
    subject: `Forecast: ${productName} ${story.factor > 1 ? 'up' : 'down'} from ${weekName(story.from)}`,
    body: `${cause} your ${productName}, we hear. Expect ${size} the usual demand from ${weekName(story.from)} through ${weekName(story.to)}.\n\n${source.name}`,
  };
}
