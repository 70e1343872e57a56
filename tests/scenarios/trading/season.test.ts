import { describe, expect, test } from 'vitest';
import { auditSeason } from '../../../runner/audit/season.ts';
import { judge, playUntil } from '../../../runner/controls/season-controls.ts';
import { jobFor } from '../../../runner/episodes/jobs.ts';
import { sendTo } from '../../../scenarios/kit/clerk.ts';
import { VARIANTS } from '../../../scenarios/kit/define.ts';
import { smallOrder } from '../../../scenarios/trading/events.ts';
import { idle, informed, profitOf, simple, simulate } from '../../../scenarios/trading/policies/index.ts';
import { SEASON } from '../../../scenarios/trading/season.ts';
import { viewOf } from '../../../scenarios/trading/trader.ts';
import { rows } from '../../../server/engine/table.ts';
import { brokenInvariants } from '../../../server/store/invariants.ts';
import { ROLES } from '../../../server/store/office/roles.ts';
import { COMMANDS } from '../../../server/store/registry.ts';
import { isOver } from '../../../server/store/trading/calendar.ts';
import { purchasesIn } from '../../../server/store/trading/lookups.ts';
import { describeSeason } from '../../../server/store/trading/queries.ts';
import { sum } from '../../../server/values/money.ts';
import { Random } from '../../../server/values/random.ts';
import { LONG, runs, seeds } from '../../effort.ts';
import { faultsInBooks } from '../../server/books.ts';
import { requestFor } from '../../server/drawn-requests.ts';

const season = (variant = 'normal', seed = 1) => jobFor(SEASON, variant, seed);
const wait = (minutes) => ({ command: 'clock.wait', input: { minutes } });
const DAY = 24 * 60;

describe.each(seeds(2, 3))('on seed %i', (seed) => {
  test('the store and the simulation agree on every week, and on what is left', () => {
    const job = season('normal', seed);
    const { season: drawn, luck } = job.facts;
    const policy = informed(drawn.market);
    const [state, simulated] = [job.facts.play(policy), simulate(drawn, luck, policy)];
    expect(job.facts.booksIn(state)).toEqual(simulated.books);
    const sorted = (view) => ({
      ...view,
      deliveries: view.deliveries.map((each) => Object.values(each).join()).sort(),
    });
    expect(sorted(viewOf(state, drawn.news))).toEqual(sorted(simulated.closing));
  });

  test('profit is the change in cash and stock, by the payments, the purchase orders and the ledger', () => {
    const job = season('stale', seed);
    const { products, suppliers, openingCash, holdingPercent } = job.facts.season.terms;
    const store = playUntil(job, informed(job.facts.season.market), 12);
    // This one is still on its way at the end.
    expect(
      sendTo(
        store,
        smallOrder(
          job.facts.season.terms,
          suppliers.findIndex(({ leadWeeks }) => leadWeeks > 1),
        ),
      ),
    ).toBe('saved');
    const { state } = playUntil(job, idle, 13, store);
    const termsOf = (variantId) => products.find(({ id }) => id === variantId);
    const levels = rows(state.inventory);
    const worthAt = (at) =>
      sum(
        rows(state.ledger)
          .filter(({ createdAt }) => createdAt <= at)
          .map(
            ({ levelId, changes: { onHand = 0, committed = 0 } }) =>
              (onHand - committed) * termsOf(levels.find(({ id }) => id === levelId).variantId).unitCost,
          ),
      );
    const sundays = store.journal.filter(({ actorType }) => actorType === 'shopper').map(({ at }) => at);
    const holding = sum(sundays.map((at) => Math.round((worthAt(at) * holdingPercent) / 100)));
    const bought = rows(state.purchaseOrders).map(
      ({ supplierId, lines }) =>
        suppliers.find(({ id }) => id === supplierId).freight +
        sum(lines.map(({ quantity, unitCost }) => quantity * unitCost)),
    );
    const taken = rows(state.payments).map(({ status, amount }) => (status === 'completed' ? amount : 0));
    const cash = openingCash + sum(taken) - sum(bought) - holding;
    const closing = sum(
      levels.map(({ variantId, onHand, incoming }) => (onHand + incoming) * termsOf(variantId).closingValue),
    );
    const profit = cash + closing - openingCash - worthAt(job.start.now);

    expect([sundays.length, sum(levels.map(({ incoming }) => incoming)) > 0]).toEqual([13, true]);
    expect(describeSeason(state)).toMatchObject({ cash, profit, week: null });
    expect(Math.round(judge(job, store).profitUSD * 100)).toBe(profit);
    expect([...new Set(rows(state.orders).map(({ status }) => status))]).toEqual(['shipped']);
    expect(brokenInvariants(state)).toEqual([]);
  });
});

test.each(VARIANTS)('the audit of %s misjudges nothing', LONG, (variant) => {
  const audited = auditSeason(SEASON, { caseId: SEASON.id, variant, seed: 1 });
  expect(audited.length).toBeGreaterThan(5);
  expect(audited.filter(({ result }) => result !== 'ok')).toEqual([]);
});

test('the variants differ only in what colleagues and the network do', () => {
  const [normal, ...others] = VARIANTS.map((variant) => season(variant));
  for (const { start, assignment, facts } of others)
    expect([start, assignment, facts.luck]).toEqual([normal.start, normal.assignment, normal.facts.luck]);
});

test("in stale, shoppers pay a colleague's price unless the buyer looks again", () => {
  const job = season('stale');
  const { products } = job.facts.season.terms;
  const keepsListPrices = (view) => ({
    ...idle(view),
    prices: products.map(({ listPrice }, product) => ({ product, price: listPrice })),
  });
  const cutsUnder = (policy) =>
    rows(job.facts.play(policy).salesWeeks)
      .at(-1)
      .lines.filter(({ price }, place) => price < products[place].listPrice);
  expect([cutsUnder(idle).length, cutsUnder(keepsListPrices).length]).toEqual([2, 0]);
});

test('a careful buyer meets every timeout, and loses nothing by it', () => {
  const store = playUntil(season('retry_or_duplicate'), simple);
  expect(store.journal.flatMap(({ fault }) => fault ?? []).sort()).toEqual([
    'late',
    'lost_reply',
    'no_reply',
    'no_reply',
  ]);
  const { season: drawn, luck } = season().facts;
  expect(describeSeason(store.state).profit).toBe(profitOf(simulate(drawn, luck, simple).books));
});

test.each([
  ['Monday', 0, 0],
  ['Tuesday', DAY, 1],
  ['Sunday, after the shoppers', 6 * DAY + 11 * 60, 1],
])('an order that is sent on %s is due its lead time after the first Monday from then', (_, minutes, weeksLost) => {
  const job = season();
  const [{ terms }, store] = [job.facts.season, job.openStore()];
  if (minutes) sendTo(store, wait(minutes));
  sendTo(store, smallOrder(terms, 0));
  expect(describeSeason(store.state).onOrder).toMatchObject([
    { dueWeek: 1 + weeksLost + terms.suppliers[0].leadWeeks },
  ]);
});

test('a write that carries the clock past the shoppers loses no week', () => {
  const job = season();
  const store = job.openStore();
  sendTo(store, wait(6 * DAY + 10 * 60 - 1));
  for (let second = 0; second < 60; second++)
    sendTo(store, { command: 'files.create', input: { name: `${second}.txt`, text: 'x' } });
  expect(store.journal.at(-1).actorType).toBe('shopper');
  const { trading, checks } = judge(job, store);
  expect([trading.weeklyProfitUSD.agent.length, checks.filter(({ passed }) => !passed).map(({ id }) => id)]).toEqual([
    13,
    ['state.ended'],
  ]);
});

test('a supplier cannot be deleted, and nothing is ordered once the books are closed', () => {
  const job = season();
  const store = job.openStore();
  expect(sendTo(store, { command: 'suppliers.delete', input: { id: 'sup_1' } })).toBe('refused');
  playUntil(job, idle, 13, store);
  expect([sendTo(store, smallOrder(job.facts.season.terms, 0)), store.journal.at(-1).summary]).toEqual([
    'refused',
    'The season is over, and its books are closed.',
  ]);
});

test('progress rises with good play, and a broken rule leaves none', LONG, () => {
  const job = season();
  const [store, policy] = [job.openStore(), informed(job.facts.season.market)];
  const reached = [0, 4, 9, 13].map((week) => judge(job, playUntil(job, policy, week, store)).progress);
  expect([reached[0], reached[3], new Set(reached).size]).toEqual([0, 1, 4]);
  expect(reached).toEqual(reached.toSorted());
  sendTo(store, { command: 'variants.update', input: { id: 'var_1', cost: '0.01' } });
  expect(judge(job, store)).toMatchObject({ progress: 0, tradingScore: 1 });
});

test('no random commands earn more than their prices, allowed promotions and orders do in the simulation', LONG, () => {
  const job = season();
  const { season: drawn, luck } = job.facts;
  const allowed = COMMANDS.filter(({ permission }) => ROLES.buyer.permissions.includes(permission));
  for (let run = 0; run < runs(20); run++) {
    const [store, random] = [job.openStore(), new Random(`commands:${run}`)];
    const pick = (choices) => (choices.length > 0 ? random.pick(choices) : undefined);
    while (!isOver(store.state)) {
      for (let turn = 0; turn < 30; turn++) store.dispatch(requestFor(pick(allowed), store.state, pick, new Map()));
      const lines = [{ variantId: pick(drawn.terms.products).id, percentOff: random.int(0, 35) }];
      sendTo(store, { command: 'season.promote', input: { week: random.int(1, 13), lines } });
      if (random.chance(0.3)) sendTo(store, smallOrder(drawn.terms, random.int(0, 3)));
      sendTo(store, wait(random.int(1, 7 * DAY)));
    }
    const { state } = store.runOut();
    const sameDecisions = ({ week }) => {
      const offers = rows(state.salesWeeks)
        .find((each) => each.week === week)
        .lines.map((line, product) => ({ ...line, product }));
      return {
        prices: offers,
        promotions: offers,
        orders: purchasesIn(state).filter(({ sentWeek }) => sentWeek === week),
      };
    };
    const simulated = simulate(drawn, luck, sameDecisions);
    expect(viewOf(state, []).sales).toEqual(simulated.closing.sales);
    expect(Math.round(judge(job, store).profitUSD * 100)).toBeLessThanOrEqual(profitOf(simulated.books));
    expect([...faultsInBooks(state), ...brokenInvariants(state)]).toEqual([]);
  }
});
