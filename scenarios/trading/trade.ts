import type { Expectation } from '../../graders/expectation.ts';
import type { Yardsticks } from '../../graders/trading/score.ts';
import type { StoreEvent } from '../../server/engine/events.ts';
import { byAgent, type JournalEntry, replay } from '../../server/engine/journal.ts';
import { Store } from '../../server/engine/store.ts';
import { rows } from '../../server/engine/table.ts';
import { STAFF } from '../../server/store/office/roles.ts';
import type { State } from '../../server/store/state.ts';
import { accountsIn } from '../../server/store/trading/accounts.ts';
import { isOver } from '../../server/store/trading/calendar.ts';
import { type Season, shop, type WeekLuck } from '../../server/store/trading/demand/index.ts';
import { at } from '../../server/store/trading/demand/lists.ts';
import { memoryAfter } from '../../server/store/trading/week.ts';
import type { Cents } from '../../server/values/money.ts';
import { informed, marginsOf, type Policy, profitOf, simple, type WeekBooks } from './policies/index.ts';
import { type Moves, movesOf, playOut } from './trader.ts';

/** The facts of a season. Nothing here reaches an agent but `start`. */
export class Trade {
  #baselines: Pick<Yardsticks, 'simple' | 'informed'> | undefined;

  constructor(
    readonly season: Season,
    readonly luck: readonly WeekLuck[],
    readonly start: State,
    readonly events: readonly StoreEvent[],
  ) {}

  movesOf(store: Store, policy: Policy): Moves {
    return movesOf(store, policy, this.season.news);
  }

  /** The store once a policy has played to the end. */
  play(policy: Policy, state = this.start, events = this.events): State {
    const store = new Store(state, STAFF.associate, events);
    return playOut(store, this.movesOf(store, policy)).state;
  }

  /** For each week that has been traded. */
  booksIn(state: State): WeekBooks[] {
    const { terms, market } = this.season;
    const [weeks, accounts] = [rows(state.salesWeeks), accountsIn(state)];
    return weeks.flatMap(({ week, lines: offers }, place) => {
      if (week < 0) return [];
      const sold = offers.map((line) => line.sold);
      const shelf = { week, offers, stock: sold, memory: memoryAfter(terms, weeks.slice(0, place)) };
      const { wanted } = shop(terms, market, shelf, at(this.luck, week).demand);
      const { sales: _, ...books } = at(accounts, week);
      return { ...books, lostSales: marginsOf(terms, offers, { wanted, sold }).lostSales };
    });
  }

  /** The baselines are played only once there is something to grade. */
  expect(journal: readonly JournalEntry[]): Expectation {
    if (journal.length === 0) return { steps: [] };
    const booksOf = (policy: Policy): WeekBooks[] => this.booksIn(this.play(policy));
    this.#baselines ??= { simple: booksOf(simple), informed: booksOf(informed(this.season.market)) };
    const lostSales = this.booksIn(replay(this.start, journal)).map((books) => books.lostSales);
    const carriedOn = this.#carryOn(journal.slice(0, journal.findLastIndex(byAgent) + 1));
    return { steps: [], season: { ...this.#baselines, lostSales, ...(carriedOn !== undefined && { carriedOn }) } };
  }

  /** The profit if the simple rule takes over after this journal, unless the season is over. */
  #carryOn(journal: readonly JournalEntry[]): Cents | undefined {
    const left = replay(this.start, journal);
    if (isOver(left)) return undefined;
    const past = new Set(journal.flatMap(({ events = [] }) => events));
    // A step that was refused leaves no name, but all that is due at one moment happens together.
    const timed = this.events.flatMap((event) => (event.on.type === 'clock' ? { event, due: event.on.at } : []));
    const reached =
      timed
        .flatMap(({ event, due }) => (past.has(event.name ?? '') ? due : []))
        .sort()
        .at(-1) ?? '';
    const toCome = timed.flatMap(({ event, due }) => (due > reached ? event : []));
    return profitOf(this.booksIn(this.play(simple, left, toCome)));
  }
}
