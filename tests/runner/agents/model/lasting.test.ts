import { expect, test } from 'vitest';
import { Trajectory } from '../../../../runner/agents/model/trajectory.ts';
import { listen } from '../../../../runner/system/listen.ts';
import { LONG } from '../../../effort.ts';
import { call, calling, finish, inOrder } from './fake-provider.ts';
import { httpError, PROVIDER_NAMES } from './provider-server.ts';
import { LOOK, store, useServer, work } from './turn.ts';

useServer();

const remember = (name, text) => call('remember', { name, text });
const WARNED = 'will soon be dropped';
const CONTEXT = 6000;

/** The history of a request in any provider's format, without the cache marks, which move. */
const historyOf = ({ body }) =>
  JSON.stringify(body.messages ?? body.input ?? body.contents, (key, value) =>
    key === 'cache_control' ? undefined : value,
  ).slice(0, -1);

/** A model that knows only its request. It acts, and when warned notes its turn. The mock refuses a call with no result. */
async function longRun(provider, turns, act, options = {}) {
  const seen = [];
  const script = (request, turn) => {
    const [history, isWarned] = [historyOf(request), !!request.results.at(-1)?.includes(WARNED)];
    const noted = /Your notes were then.*?reached turn (\d+)/.exec(history)?.[1];
    seen.push({ history, isWarned, noted: noted && Number(noted), size: request.raw.length });
    // Thousands of whole requests are too much to keep.
    Object.assign(request, { raw: '', body: {}, tools: [] });
    if (turn === turns) return finish();
    return { ...act(turn), ...(isWarned && calling(remember('place', `reached turn ${turn}`))), thinking: 'Hm.' };
  };
  const result = await work(provider, script, {
    ...options,
    settings: { contextTokens: CONTEXT, ...options.settings },
  });
  expect(result).toMatchObject({ report: { status: 'done' }, stopped: undefined });
  expect(seen).toHaveLength(turns + 1);
  expect(seen.filter(({ history }) => !history.includes('Mind the shop.'))).toEqual([]);
  // Three characters a token, and as much again for the provider's JSON.
  expect(Math.max(...seen.map(({ size }) => size)) - seen[0].size).toBeLessThan(CONTEXT * 6);
  const cuts = seen.flatMap(({ noted }, turn) => (turn > 0 && noted !== seen[turn - 1].noted ? turn : []));
  expect(cuts.length).toBeGreaterThan(2);
  for (const turn of cuts) expect(seen[turn].noted).toBe(seen.slice(0, turn).findLastIndex(({ isWarned }) => isWarned));
  return { ...result, seen, cuts };
}

const reading = (turn) =>
  turn % 7 === 0 ? calling(store('shop_get'), store('locations_list', { limit: 1 })) : calling(store('shop_get'));

test.each([
  ...PROVIDER_NAMES.map((provider, place) => [provider, ['api', 'mcp', 'cli', 'api'][place], 100]),
  ['anthropic', 'api', 2000],
])(
  'at %s through the %s, %i turns stay in bounds, and only a cut rewrites the prompt',
  { ...LONG, timeout: 300_000 },
  async (provider, through, turns) => {
    const { seen, cuts, trajectory, logs } = await longRun(provider, turns, reading, { through });
    const rewrites = seen.flatMap(({ history }, turn) =>
      turn > 0 && !history.startsWith(seen[turn - 1].history) ? turn : [],
    );
    expect(rewrites).toEqual(cuts);
    expect(cuts.length).toBeLessThan(turns / 6);

    expect(trajectory.steps.filter(({ source }) => source === 'agent')).toHaveLength(turns + 1);
    expect(trajectory.steps.filter(({ message }) => message.startsWith('[Older turns'))).toHaveLength(cuts.length);
    const half = trajectory.steps.length / 2;
    const [early, late] = [trajectory.steps.slice(2, half), trajectory.steps.slice(half)].map(
      (steps) => JSON.stringify(steps).length,
    );
    expect(late / early).toBeLessThan(1.2);
    const lastWarned = seen.slice(0, -1).findLastIndex(({ isWarned }) => isWarned);
    expect(JSON.parse(logs['notes.json'])).toEqual([{ name: 'place', text: `reached turn ${lastWarned}` }]);
  },
);

test.each([
  ['google', 'tree'],
  ['openai', 'screenshot'],
  ['openai-compatible', 'screenshot'],
])('at %s, a long run by the %s stays in bounds', LONG, async (provider, observe) => {
  let looks = 0;
  const screen = await listen({
    fetch: () =>
      Response.json({
        ...{ viewport: { width: 800, height: 600 }, tabs: [], snapshot: `- heading "Page ${++looks}"\n`.repeat(20) },
        screenshot: Buffer.from(`picture ${looks % 10}`).toString('base64'),
      }),
  });
  try {
    const typing = () => calling(call('type', { text: 'word '.repeat(40) }));
    const options = { stepUrl: screen.url, settings: { observe, keepObservations: 1 } };
    const { files } = await longRun(provider, 150, typing, options);
    expect(Object.keys(files).length).toBeLessThanOrEqual(observe === 'tree' ? 0 : 10);
  } finally {
    await screen.close();
  }
});

test('notes are replaced and deleted by name, cost no step, and one that does not fit loses nothing', async () => {
  const notes = calling(
    remember('hold', 'order 1'),
    remember('price', 'mug'),
    remember('hold', 'order 2'),
    remember('price', ''),
    remember('price', ''),
    remember('hold', 'x'.repeat(600)),
    call('remember', { text: 'nameless' }),
  );
  const { requests, logs, stopped } = await work('openai', inOrder(notes, LOOK, finish()), {
    settings: { contextTokens: 2000 },
    budgets: { maxSteps: 1 },
  });
  expect(requests[1].results).toEqual([
    ...['Kept.', 'Kept.', 'Kept.', 'Deleted.', 'There is no note of that name.'],
    expect.stringContaining('there is room for 600'),
    expect.stringContaining('name'),
  ]);
  expect([stopped, JSON.parse(logs['notes.json'])]).toEqual([undefined, [{ name: 'hold', text: 'order 2' }]]);
});

test('notes outlast a cut that the provider forces', async () => {
  const read = calling(store('products_list', { limit: 5 }));
  const script = inOrder(
    calling(remember('hold', 'order 7')),
    read,
    read,
    read,
    httpError(400, 'prompt is too long'),
    finish(),
  );
  const { requests } = await work('anthropic', script);
  expect(JSON.stringify(requests.at(-1).body.messages[0])).toMatch(/Mind the shop.*order 7/);
});

test('a model that only keeps notes is not asked for ever', async () => {
  const { requests, notice } = await work('openai-compatible', inOrder(calling(remember('a', 'b'))));
  expect([requests.length, notice]).toEqual([100, expect.stringContaining('did nothing in the shop')]);
});

test('a long trajectory goes on in further files, each numbered from 1, and the last has the totals', () => {
  const trajectory = new Trajectory(1000);
  for (const letter of 'abcde') trajectory.told('user', letter.repeat(600));
  const files = Object.entries(trajectory.documents({ model: 'm', tools: [], settings: {}, tokens: null, cost: null }));
  expect(
    files.map(([name, { steps, continued_trajectory_ref: next, final_metrics: totals }]) => [
      name,
      steps.map(({ step_id, message }) => step_id + message[0]).join(),
      next ?? totals,
    ]),
  ).toEqual([
    ['trajectory.json', '1a,2b', 'trajectory.cont-1.json'],
    ['trajectory.cont-1.json', '1c,2d', 'trajectory.cont-2.json'],
    ['trajectory.cont-2.json', '1e', { total_steps: 5 }],
  ]);
});
