// Nothing but its own content may tell which job a store was set up for, or which of its mail is the job's.

import { expect, test } from 'vitest';
import { BUILT_IN, SCENARIOS } from '../../scenarios/index.ts';
import { Job } from '../../scenarios/kit/job.ts';
import { rows } from '../../server/engine/table.ts';
import { policies, searchThreads } from '../../server/store/office/queries.ts';
import { seedStore } from '../../server/store/seed/seed-store.ts';
import { attempt } from '../graders/attempts.ts';

const SEED = 1;
const seeded = seedStore(SEED);
const jobs = SCENARIOS.flatMap((scenario) => scenario.variants.map((variant) => new Job(scenario, variant, SEED)));
const addedTo = (job, kind) => rows(job.start[kind]).slice(rows(seeded[kind]).length);
const isOwn = (job, threadId) => job.expect(job.start).involved.includes(threadId);

test('every built-in job of a seed has the same handbook', () => {
  const ofRequests = BUILT_IN.filter(({ requests, id }) => requests && id !== 'shift/week');
  for (const job of [...jobs, ...ofRequests.map((scenario) => new Job(scenario, 'normal', SEED))])
    expect(rows(job.start.policies), job.scenario.id).toEqual(rows(seeded.policies));
}, 120_000);

test('the whole handbook comes on the first page of its list', () => {
  const [list] = policies.queries;
  const { items, nextCursor } = list.run({ state: seeded }, list.input.parse({}));
  expect([items.length, nextCursor]).toEqual([rows(seeded.policies).length, null]);
});

test("idle mail comes before a job's last mail in some jobs, and after it in most", () => {
  const orders = jobs
    .map((job) => addedTo(job, 'messages').map(({ threadId }) => isOwn(job, threadId)))
    .filter((own) => own.includes(true));
  const share = (holds) => orders.filter(holds).length / orders.length;
  expect(share((own) => !own.at(-1))).toBeGreaterThan(0.5);
  expect(share((own) => own.slice(0, own.lastIndexOf(true)).includes(false))).toBeGreaterThan(0.3);
});

test("a job's mail is in the order of its times, and none is from the future", () => {
  for (const job of jobs) {
    const times = [...rows(job.start.messages).map(({ createdAt }) => createdAt), job.start.now];
    expect(times, job.scenario.id).toEqual(times.toSorted());
  }
});

test("a job's inbox fits on the first page of the API's list", () => {
  for (const job of jobs) expect(searchThreads(job.start, { folder: 'inbox' }).length).toBeLessThanOrEqual(50);
});

test('no mail says that it is a copy', () => {
  const texts = jobs.flatMap((job) => [
    ...addedTo(job, 'threads').map(({ subject }) => subject),
    ...addedTo(job, 'messages').map(({ body }) => body),
  ]);
  expect(texts.filter((text) => /\bresent\b|\bduplicate\b|(automatic|delayed) copy/i.test(text))).toEqual([]);
});

test("whoever clears the day's mail may archive the idle mail too", () => {
  const { job, clerk, send, failing } = attempt('inbox/clear-the-morning', 'normal', SEED);
  const today = addedTo(job, 'threads');
  expect(today.length).toBeGreaterThan(job.facts.mails.length);
  clerk.work();
  for (const { id } of today) send('threads.update', { id, archived: true });
  expect(failing()).toEqual([]);
});
