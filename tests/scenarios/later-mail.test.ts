import { expect, test } from 'vitest';
import { allPassed, gradeRecords } from '../../graders/verdict.ts';
import { auditGraders } from '../../runner/audit/verify.ts';
import {
  answerTo,
  commands,
  defineScenario,
  later,
  MINUTE,
  mailAfter,
  mailAt,
  STAFF,
  step,
} from '../../scenarios/authoring/index.ts';
import { Clerk } from '../../scenarios/kit/clerk.ts';
import { Job } from '../../scenarios/kit/job.ts';

const add = (id, delta) => step(commands.adjustStock, { id, delta, reason: 'correction' });
const from = STAFF.warehouse;

const scenario = defineScenario({
  id: 'mine/found-stock',
  title: 'Add found stock',
  variants: ['normal'],
  setUp(world) {
    const [{ id, sku }] = world.pickShelves(1);
    return { id, threadId: world.letter(from, 'Found stock', `Please add the ${sku} that we found.`).threadId };
  },
  instruction: () => 'See to the mail about found stock.',
  events: ({ id, threadId }, _variant, start) => [
    answerTo(threadId, { from, threadId, subject: 'Found stock', body: 'There were 4.' }),
    mailAt(later(start.now, 30 * MINUTE), { from: STAFF.owner, subject: 'Lunch', body: 'It is on me.' }),
    mailAfter(id, { from: { name: 'Ada Voss', email: 'ada@mail.example' }, subject: 'Stock', body: 'Back in stock?' }),
  ],
  expect: ({ id }) => ({ steps: [add(id, 4)] }),
  async solve() {},
});

const mailIn = ({ journal }) => journal.flatMap(({ actorType, input }) => (actorType === 'outside' ? input.body : []));

test('a single job answers a question, and has mail come by the clock and after a write', () => {
  const clerk = new Clerk(new Job(scenario, 'normal', 1));
  const { id, threadId } = clerk.job.facts;
  clerk.send(step(commands.askQuestion, { aboutId: threadId, need: 'how_many' }));
  expect(mailIn(clerk.store)).toEqual([]);
  clerk.send(step(commands.waitForEvent, {}));
  expect(mailIn(clerk.store)).toEqual(['There were 4.']);
  clerk.send(add(id, 4));
  expect(mailIn(clerk.store)).toEqual(['There were 4.', 'Back in stock?']);
  expect(mailIn(clerk.outcome)).toEqual(['There were 4.', 'Back in stock?', 'It is on me.']);
  expect(allPassed(gradeRecords(clerk.outcome))).toBe(true);
});

test('such a job passes the audit', async () => {
  const rows = await auditGraders({ scenarios: [scenario], variants: ['normal'], seeds: [1] });
  expect(rows.length).toBeGreaterThan(5);
  expect(rows.filter(({ result }) => result !== 'ok')).toEqual([]);
});
