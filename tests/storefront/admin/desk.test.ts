import { expect, test } from 'vitest';
import { SCENARIOS, SHIFTS } from '../../../scenarios/index.ts';
import { Clerk } from '../../../scenarios/kit/clerk.ts';
import { Job } from '../../../scenarios/kit/job.ts';
import { commandsIn } from '../../../scenarios/kit/shifts/worker.ts';
import { Store } from '../../../server/engine/store.ts';
import { LAYOUT_NAMES } from '../../../server/episodes/layouts.ts';
import { searchMailbox } from '../../../server/store/office/queries.ts';
import { ASSOCIATE, edited, openStore, SMALL } from '../../server/small-store.ts';
import { app, episodes, openApi } from '../../server/store-app.ts';
import { openVisitor } from '../visitor.ts';

const ON_SHIFT = { ...SMALL, shop: { ...SMALL.shop, shiftEndsAt: '2027-03-02T15:00:00.000Z' } };
const unreadIn = ({ state, marks }) => searchMailbox(state, { unread: 'true' }, marks).map(({ id }) => id);

test.each(LAYOUT_NAMES)(
  'in %s, mail is marked and counted until it is opened, and again after an answer',
  async (layout) => {
    const { open, must, store } = openVisitor({ layout });
    const cues = async () => {
      const { html, text } = await open('/admin/inbox');
      return [html.includes('aria-label="Unread"'), text.includes('1 unread')];
    };
    expect([await cues(), await cues()]).toEqual([
      [true, true],
      [true, true],
    ]);
    expect((await open('/admin/inbox?unread=false')).text).not.toContain('Where is my bowl?');
    expect((await open('/admin/inbox/thr_1')).text).not.toContain('1 unread');
    expect(await cues()).toEqual([false, false]);
    expect([store.state === SMALL, store.journal]).toEqual([true, []]);
    must('questions.create', { aboutId: 'thr_1', need: 'other' });
    must('clock.wait', {});
    expect(await cues()).toEqual([true, true]);
  },
);

test.each([
  ['/threads', true],
  ['/messages', true],
  ['/threads/thr_1', false],
  ['/messages?threadId=thr_1', false],
  ['/messages/msg_1', false],
])('after GET %s, unread is %s', async (path, unread) => {
  const { call, store } = openApi();
  await call(`GET ${path}`);
  expect((await call(`GET /threads?unread=${unread}`)).body.items).toMatchObject([{ id: 'thr_1', unread }]);
  expect((await call(`GET /threads?unread=${!unread}`)).body.items).toEqual([]);
  expect(store.journal).toEqual([]);
});

test('reading a conversation does not outdate its ETag', async () => {
  const { call } = openApi();
  const { headers, body } = await call('PATCH /threads/thr_1', { archived: true }, { 'If-Match': '*' });
  await call('GET /threads/thr_1');
  const again = await call('PATCH /threads/thr_1', { archived: false }, { 'If-Match': headers.get('ETag') });
  expect([body.unread, again.status, again.body.unread]).toEqual([true, 200, false]);
});

test('a fork copies the marks, and then has its own', async () => {
  const { call, store } = openApi();
  const before = store.fork();
  await call('GET /threads/thr_1');
  expect([unreadIn(before), unreadIn(store.fork())]).toEqual([['thr_1'], []]);
});

test('mail that was archived or answered before the start is read', () => {
  const answered = openStore();
  answered.must('messages.send', { threadId: 'thr_1', body: 'Soon' });
  const starts = [edited(SMALL, 'threads', 'thr_1', { archived: true }), answered.store.state];
  expect(starts.map((start) => unreadIn(new Store(start, ASSOCIATE)))).toEqual([[], []]);
});

test("a single job's mail is unread, and so is other mail", () => {
  const job = new Job(
    SCENARIOS.find(({ id }) => id === 'purchasing/receive-delivery'),
    'normal',
    1,
  );
  const { involved } = job.expect(job.start);
  const isOwn = unreadIn(job.openStore()).map((id) => involved.includes(id));
  expect(new Set(isOwn)).toEqual(new Set([true, false]));
});

test('a question shows on its conversation, before its answer, and leads to its own page', async () => {
  const { open, load, must } = openVisitor();
  const asked = await (await open('/admin/questions/new?about=msg_1')).submit('ask', {
    need: 'how_many',
    text: 'One or two?',
  });
  expect(asked.path).toMatch(/^\/admin\/inbox\/thr_1/);
  must('clock.wait', {});
  const { text, html, url } = await open('/admin/inbox/thr_1');
  expect(text).toMatch(/Any news\?.* asked Zoë Ames: How many .*One or two\?.*nothing to add/);
  expect((await load(new URL(/href="([^"]*que_1)"/.exec(html)[1], url).href)).text).toContain('One or two?');
});

test("a record's page offers to ask, and its timeline tells of the question", async () => {
  const { open, load } = openVisitor();
  const { html, url } = await open('/admin/orders/ord_1');
  const form = await load(new URL(/href="([^"]*questions\/new[^"]*)"/.exec(html)[1], url).href);
  await form.submit('ask', { need: 'approval' });
  expect((await open('/admin/orders/ord_1')).text).toMatch(/Timeline .*Asked Sam owner about #1001: approval/);
});

test('handing in before the shift ends asks first, and afterwards it does not', async () => {
  const { open, episode, must } = openVisitor({ state: ON_SHIFT });
  const page = await open('/admin/assignment');
  expect(page.text).toMatch(/Your shift ends Mar 2, 2027, 0?9:00/);
  const asking = await page.submit('handIn', { message: 'Going home' });
  expect([asking.text.includes('Hand in before your shift is over?'), episode.report]).toEqual([true, null]);
  await asking.submit('handIn');
  expect(episode.report.message).toBe('Going home');
  must('clock.wait', {});
  expect((await page.submit('handIn', { message: 'Done' })).text).toContain('Your shift ended');
  expect(episode.report.message).toBe('Done');
});

/** A day, worked up to the first write that times out unsaved. */
function justTimedOut() {
  for (let seed = 1; seed <= 12; seed++) {
    const clerk = new Clerk(new Job(SHIFTS[1], 'retry_or_duplicate', seed));
    const { store, job } = clerk;
    for (const step of commandsIn(job.shift, store)) {
      clerk.send(step);
      const failed = store.journal.find(({ fault }) => fault === 'no_reply');
      if (failed) return { store, job, failed };
    }
  }
  throw new Error('No write times out on these seeds.');
}

test('no page or reply names an event or a fault, or tells what became of a timeout', async () => {
  const { store, job, failed } = justTimedOut();
  const read = async (through, path) => {
    const { token } = episodes.open({ store, interface: through, assignment: job.assignment });
    const response = await app.request(`/e/${token}${path}`);
    expect(response.status, path).toBe(200);
    return response.text();
  };
  const lines = JSON.parse(await read('api', '/api/v1/activity?limit=20')).items.map(({ id }) => `/activity/${id}`);
  const served = await Promise.all([
    ...['', '/inbox', '/activity', '/assignment', ...lines].map((path) => read('browser', `/admin${path}`)),
    ...['activity', 'shop', 'threads?limit=250'].map((path) => read('api', `/api/v1/${path}`)),
  ]);
  expect(served.join()).not.toMatch(/\br\d+\.[a-z]+|"(events|fault)"|no_reply|lost_reply|timed_out/);
  const { seq, summary } = failed;
  expect(await read('browser', `/admin/policies?saved=${seq}`)).not.toContain(summary);
});
