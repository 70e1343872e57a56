import { labelOf } from '../../server/store/labels.ts';
import type { IncomingMail } from '../../server/store/office/incoming-mail.ts';
import { STAFF } from '../../server/store/office/roles.ts';
import type { State } from '../../server/store/state.ts';
import { mondayIn, seasonIn } from '../../server/store/trading/calendar.ts';
import { SEASON_WEEKS, type Story, wordNews } from '../../server/store/trading/demand/index.ts';
import { at } from '../../server/store/trading/demand/lists.ts';
import { shortDate } from '../../server/values/time.ts';

export function forecast(state: State, story: Story): IncomingMail {
  const weekName = (week: number): string => {
    const day = shortDate(mondayIn(state, week));
    return week < 0 ? `the week of ${day}` : `week ${week + 1} (${day})`;
  };
  const { subject, body, ...from } = wordNews(story, at(seasonIn(state).terms.products, story.product).name, weekName);
  return { from, subject, body };
}

const fromOwner = (state: State, subject: string, text: string): IncomingMail => ({
  from: STAFF.owner,
  subject,
  body: `${text}\n\n${labelOf(state, STAFF.owner).split(' ')[0]}`,
});

export const welcome = (state: State): IncomingMail =>
  fromOwner(
    state,
    'The range is yours',
    `It is yours for ${SEASON_WEEKS} weeks from today. Last year's buyer tried a few prices and promotions, and you will find what came of them under Season. I never knew whether our list prices were right. The policies have every cost.`,
  );

export const farewell = (state: State): IncomingMail =>
  fromOwner(
    state,
    'The season is over',
    'The books are closed, and the result is under Season. Thank you. You can hand in now.',
  );
