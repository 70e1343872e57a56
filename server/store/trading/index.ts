import { shortDate } from '../../values/time.ts';
import { defineArea } from '../area.ts';
import * as seasonCommands from './commands.ts';
import { getSeason, listWeeklySales } from './queries.ts';
import type { SalesWeek, SeasonRecord } from './records.ts';
import { checkSeason } from './rules.ts';
import { goShopping, receiveOrders, shipOrders } from './week.ts';

declare module '../state.ts' {
  interface Records {
    seasons: SeasonRecord;
    salesWeeks: SalesWeek;
  }
}

export const tradingArea = defineArea({
  kinds: {
    seasons: { prefix: 'season', noun: 'season', label: ({ startsOn }) => `Season from ${shortDate(startsOn)}` },
    salesWeeks: {
      prefix: 'week',
      noun: 'week of sales',
      label: ({ startsOn }) => `Week of ${shortDate(startsOn)}`,
      isLog: true,
    },
  },
  commands: { seasonCommands },
  actions: { goShopping, shipOrders, receiveOrders },
  queries: { getSeason, listWeeklySales },
  guards: { checkSeason },
  moneyFields: ['holding'],
});
