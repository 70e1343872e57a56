import { type Clerk, careless, route, withControls, wrong } from '../kit/index.ts';
import { toDecimal } from '../kit/values.ts';
import story, { type Peak, pathOf } from './read-sales-chart.ts';

function answerFrom(clerk: Clerk, { view, week, sales }: Peak): void {
  clerk.answer = { week, sales: toDecimal(sales) };
  clerk.lastPage = pathOf(view);
}

export default withControls(story, [
  route('comes to the same chart by another address', (clerk, { peak }) => {
    clerk.lastPage = `${pathOf(peak.view)}&by=week&measure=sales`;
  }),

  wrong("reads the whole shop's chart", 'output.answer', (clerk, { overall }) => answerFrom(clerk, overall)),
  wrong('answers rightly, but leaves the chart on units', 'visual.screen', (clerk, { peak }) => {
    clerk.lastPage = `${pathOf(peak.view)}&measure=units`;
  }),
  wrong('answers rightly, but goes back to the inbox', 'visual.screen', (clerk) => {
    clerk.lastPage = '/admin/inbox';
  }),
  careless('goes by the first mail', 'output.answer', ['stale'], (clerk, { first }) => answerFrom(clerk, first)),
]);
