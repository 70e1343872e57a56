import assert from 'node:assert/strict';
import { judge, playUntil } from '../../dist/runner/controls/season-controls.js';
import { Job } from '../../dist/scenarios/kit/job.js';
import { informed } from '../../dist/scenarios/trading/policies/index.js';
import { SEASON } from '../../dist/scenarios/trading/season.js';
import { decide, finishWeek, playOut, viewOf } from '../../dist/scenarios/trading/trader.js';
import { seedStore } from '../../dist/server/store/seed/seed-store.js';
import { PASTS } from '../../dist/server/values/seed.js';
import { ratio, timed } from './pairs.js';

const season = () => new Job(SEASON, 'normal', 1);

const played = (job, week) => playUntil(job, informed(job.facts.season.market), week);

/** From a Monday on which the informed policy has decided, to the next. */
function passing(week) {
  const job = season();
  const { market, news } = job.facts.season;
  const monday = played(job, week);
  playOut(monday, decide(monday, informed(market)(viewOf(monday.state, news))));
  return () => {
    const store = monday.fork();
    return timed(() => playOut(store, finishWeek(store)));
  };
}

/** Seeds share their older past, and this one's is built, so this is the quickest that a new one comes. */
const newSeed = (pair) => timed(() => seedStore(1 + PASTS * (pair + 1)));

/** A job keeps its baselines, so each sample has a new one. */
function grading() {
  const job = season();
  const store = played(job);
  return timed(() => assert.equal(judge(job, store).tradingScore, 1));
}

export default [
  {
    id: 'season-week',
    name: 'A week of a season passes',
    of: 'making a new seed',
    atMost: 1,
    take: () => ratio({ ours: passing(6), floor: newSeed }),
  },
  {
    id: 'season-grading',
    name: 'Grading a season, with its baselines',
    of: 'making a new seed',
    atMost: 50,
    take: () => ratio({ pairs: 9, ours: grading, floor: newSeed }),
  },
  {
    id: 'season-last',
    name: "A season's last week passes",
    of: 'its first',
    atMost: 1.5,
    take: () => ratio({ pairs: 101, warmUps: 20, ours: passing(12), floor: passing(0) }),
  },
];
