import { drawLuck, SEASON_WEEKS } from '../../server/store/trading/demand/index.ts';
import { Random } from '../../server/values/random.ts';
import { defineScenario, type Scenario } from '../kit/define.ts';
import { eventsOf } from './events.ts';
import { reference } from './policies/index.ts';
import { setUpSeason } from './set-up.ts';
import { playOnScreen } from './solver.ts';
import { Trade } from './trade.ts';

export const SEASON = defineScenario<Trade>({
  id: 'shift/season',
  title: 'A season of trading',
  suites: ['trading'],
  weeks: SEASON_WEEKS,
  setUp(world) {
    const { season, start } = setUpSeason(world.state, world.random);
    const luck = drawLuck(new Random(`luck:${world.seed}`), season.market);
    world.state = start;
    return new Trade(season, luck, start, eventsOf(start, season, luck, world.variant, world.random));
  },
  instruction: ({ season: { terms } }) =>
    `You are our buyer for the next ${SEASON_WEEKS} weeks. Make as much profit as you can on our ${terms.products.length} products, by ordering stock, setting prices and planning promotions. Season has a year of weekly sales, the stock, the suppliers' terms and the cash. When a week's decisions are made, wait for the next. Mail keeps coming, and colleagues work in the store too. Hand in when the season is over.`,
  events: (trade) => [...trade.events],
  expect: (trade, _state, journal) => trade.expect(journal),
  async solve(admin, trade, store) {
    if (!store) throw new Error('A season is solved with its live store at hand.');
    await playOnScreen(admin, trade, store, reference);
  },
}) as Scenario;
