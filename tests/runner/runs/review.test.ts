import { dirname } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { concludeEpisode } from '../../../runner/episodes/conclude.ts';
import { StoreServer } from '../../../runner/episodes/store-server.ts';
import { correctAttempt } from '../../../runner/runs/review.ts';
import { withVersions } from '../../../scenarios/kit/clerk.ts';
import { attempt } from '../../graders/attempts.ts';
import { fileWith } from '../records.ts';

const ADDRESS = 'orders/correct-address';
const REPLY = 'content/reply-within-policy';
const PREVIEW = 'promotions/preview-only';

let server: StoreServer;
beforeAll(async () => {
  server = await StoreServer.start();
});
afterAll(() => server.close());

/** Stores what `act` does as an attempt, and gives the way to correct it. A correction sends `steps`, then hands in `report`. */
async function stored(id, act, fields = {}) {
  const { job, clerk } = attempt(id);
  act(clerk);
  const folder = dirname(fileWith(''));
  let record = await concludeEpisode({
    ...{ server, job, startedAt: new Date(), configuration: { name: 'test' } },
    episode: server.episodes.open({ store: clerk.store, interface: 'api', assignment: job.assignment }),
    ending: { by: 'agent', report: clerk.report },
    evidence: { runFolder: folder, reference: 'attempts/a' },
    ...fields,
  });
  const correct = async (steps, report = { status: 'done' }, options = {}) => {
    const work = async (episode) => {
      for (const step of steps) expect(episode.store.dispatch(withVersions(episode.store.state, step)).ok).toBe(true);
      episode.report = report;
    };
    const correction = await correctAttempt(server, { folder }, record, work, options);
    record = { ...record, acceptedAfterCorrection: correction?.accepted ?? record.acceptedAfterCorrection };
    return correction;
  };
  return { clerk, record, correct };
}

test('a correction goes on from the last one that was handed in, unless it starts over', async () => {
  const { clerk, correct } = await stored(ADDRESS, () => undefined);
  expect(await correct(clerk.intended, null)).toBeUndefined();
  expect(await correct([])).toMatchObject({ accepted: false, journal: [] });
  expect(await correct(clerk.intended)).toMatchObject({ accepted: true });
  expect(await correct([], null)).toBeUndefined();
  expect(await correct([])).toMatchObject({ accepted: true, journal: { length: clerk.intended.length } });
  expect(await correct([], undefined, { startOver: true })).toMatchObject({ accepted: false, journal: [] });
});

test("correcting one answer keeps the agent's others, and those of the correction before", async () => {
  const { clerk: right } = attempt(PREVIEW);
  right.work();
  const [[first, one], [second, other]] = Object.entries(right.report.answer);
  const blank = Object.fromEntries(Object.keys(right.report.answer).map((name) => [name, '']));
  const giving = (answers) => ({ status: 'done', answer: { ...blank, ...answers } });
  const { correct } = await stored(PREVIEW, (clerk) => {
    clerk.work();
    clerk.answer = { ...right.report.answer, [first]: '987654', [second]: '987654' };
  });
  const { checks } = await correct([], giving({ [first]: String(one) }));
  expect(checks.filter((check) => !check.passed)).toMatchObject([
    { field: second, actual: expect.stringContaining('987654') },
  ]);
  expect(await correct([], giving({ [second]: String(other) }))).toMatchObject({ accepted: true });
});

test.each(['budget', 'timeout', 'agent_crash'])(
  'an attempt that ended by %s is corrected only by finishing its work',
  async (by) => {
    const whole = await stored(ADDRESS, (clerk) => clerk.work(), { ending: { by } });
    expect(await whole.correct([])).toMatchObject({ accepted: false });
    const unfinished = await stored(ADDRESS, () => undefined, { ending: { by } });
    expect(await unfinished.correct(unfinished.clerk.intended)).toMatchObject({ accepted: true });
  },
);

test("a judge's no stands until the text is rewritten", async () => {
  const judge = async ({ expectation }) => ({
    ...{ model: 'm', version: null, counts: true },
    answers: expectation.rubric.map(({ name, question }) => ({ name, question, yes: false, reason: 'No.' })),
  });
  const written = await stored(REPLY, (clerk) => clerk.work(), { judge });
  const { checks } = await written.correct([]);
  expect(checks.find((check) => !check.passed)?.id).toMatch(/^output\.judge:/);
  const missing = await stored(REPLY, () => undefined, { judge });
  expect(await missing.correct(missing.clerk.intended)).toMatchObject({ accepted: true });
});
