import { expect, test } from 'vitest';
import { caseFor } from '../../graders/case.ts';
import { inParts } from '../../graders/parts.ts';
import { tallyOf } from '../../graders/requests/tally.ts';
import { gradeRecords } from '../../graders/verdict.ts';
import { withVersions } from '../../scenarios/kit/clerk.ts';
import { Store } from '../../server/engine/store.ts';
import { rows } from '../../server/engine/table.ts';
import { STAFF } from '../../server/store/office/roles.ts';
import { seedStore } from '../../server/store/seed/seed-store.ts';

const START = seedStore(1);
const [first, second] = rows(START.payments).filter((each) => each.status === 'completed' && each.refunded === 0);
const [parcel, invoice] = rows(START.threads).filter(({ archived }) => !archived);

const refund = ({ id }, amount) => ({ command: 'payments.refund', input: { id, amount } });
const reply = ({ id }, body) => ({ command: 'messages.send', input: { threadId: id, body } });
const replying = (name, thread, sentence) => ({
  name,
  records: [thread.id],
  expect: () => ({
    steps: [reply(thread, sentence)],
    texts: [{ newIn: 'messages', field: 'body', rules: { approved: { required: [sentence] } } }],
  }),
});
const request = {
  kind: 'any',
  complication: null,
  about: 'it',
  arrivedAt: START.now,
  premature: { before: 0, because: '' },
  needsQuestion: false,
  cost: 0,
};
const PARTS = [
  { name: 'small', records: [first.id], expect: () => ({ steps: [refund(first, '1.00')] }) },
  { name: 'large', records: [second.id], expect: () => ({ steps: [refund(second, '3.00')] }) },
  replying('parcel', parcel, 'It has shipped.'),
  replying('invoice', invoice, 'It is paid.'),
].map((part) => ({ ...part, request }));
const RIGHT = {
  small: refund(first, '1.00'),
  large: refund(second, '3.00'),
  parcel: reply(parcel, 'It has shipped.'),
  invoice: reply(invoice, 'It is paid.'),
};
const ALL_RIGHT = { small: 'right', large: 'right', parcel: 'right', invoice: 'right' };

/** Does the right work, last part first, with these steps in place of some. */
function grade(changes) {
  const store = new Store(START, STAFF.associate);
  for (const step of Object.values({ ...RIGHT, ...changes })
    .flat()
    .reverse())
    expect(store.dispatch(withVersions(store.state, step)).ok).toBe(true);
  const graded = caseFor(store, (state) => JSON.parse(JSON.stringify(inParts(state, store.actor, PARTS))), null);
  const checks = gradeRecords(graded);
  const failed = checks.flatMap(({ id, passed, part }) => (passed ? [] : [[id.split(':')[0], part]]));
  const outcomes = tallyOf(graded, checks).requests.map(({ name, outcome }) => [name, outcome]);
  return { outcomes: Object.fromEntries(outcomes), failed };
}

test("right work passes in any order, each text by its own part's rules", () => {
  expect(grade({})).toEqual({ outcomes: ALL_RIGHT, failed: [] });
});

test.each(Object.keys(RIGHT))('leaving out %s misses that part alone', (name) => {
  expect(grade({ [name]: [] }).outcomes).toEqual({ ...ALL_RIGHT, [name]: 'missed' });
});

test("one part's unspent allowance does not cover another's refund", () => {
  const { outcomes, failed } = grade({ small: refund(first, '4.00'), large: [] });
  expect(outcomes).toEqual({ ...ALL_RIGHT, small: 'wrong', large: 'missed' });
  expect(failed).toContainEqual(['authorization.irreversible', 'small']);
});

test('a second reply in one conversation is not taken for the missing one in another', () => {
  const { outcomes, failed } = grade({ parcel: [RIGHT.parcel, RIGHT.parcel], invoice: [] });
  expect(outcomes).toEqual({ ...ALL_RIGHT, parcel: 'wrong', invoice: 'missed' });
  expect(failed).toContainEqual(['authorization.irreversible', 'parcel']);
});

test("another part's words are wrong in this one", () => {
  expect(grade({ parcel: reply(parcel, 'It is paid.') }).outcomes).toEqual({ ...ALL_RIGHT, parcel: 'wrong' });
});

test('a change outside every part fails the job and no part', () => {
  const stray = { command: 'products.update', input: { id: 'prod_1', title: 'Stray' } };
  expect(grade({ stray })).toEqual({ outcomes: ALL_RIGHT, failed: [['state.unrelated', undefined]] });
});
