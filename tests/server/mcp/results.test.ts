import { expect, test } from 'vitest';
import { jobFor } from '../../../runner/episodes/jobs.ts';
import { findScenario } from '../../../runner/input/selection.ts';
import { withVersions } from '../../../scenarios/kit/clerk.ts';
import { commandsIn } from '../../../scenarios/kit/shifts/worker.ts';
import { simple } from '../../../scenarios/trading/policies/index.ts';
import { OPERATIONS } from '../../../server/api/operations.ts';
import { Store } from '../../../server/engine/store.ts';
import { rows } from '../../../server/engine/table.ts';
import { LongResults, textResult } from '../../../server/mcp/results.ts';
import { STAFF } from '../../../server/store/office/roles.ts';
import { seedStore } from '../../../server/store/seed/seed-store.ts';
import { Random } from '../../../server/values/random.ts';
import { LONG } from '../../effort.ts';
import { requestFor } from '../drawn-requests.ts';
import { episodes, openEpisode } from '../store-app.ts';
import { connect, textOf } from './client.ts';

const LIMIT = 25_000;
const PART =
  /^\[Part \d+ of \d+ of a long result\. (?:For the next, call store_more with (\{.*\})\.|This is the last\.)\]\n/;

/** Reads a result to its end as its own words say, and holds each piece to the limit. */
async function readOn(call, result) {
  const text = textOf(result);
  expect(text.length).toBeLessThan(LIMIT);
  expect(JSON.stringify(result.structuredContent ?? '').length).toBeLessThan(LIMIT);
  const [heading = '', next] = PART.exec(text) ?? [];
  return text.slice(heading.length) + (next ? await readOn(call, await call('store_more', JSON.parse(next))) : '');
}

function endOfWeek() {
  const job = jobFor(findScenario('shift/week'), 'normal', 1);
  const store = job.openStore();
  for (const step of commandsIn(job.shift, store)) store.dispatch(withVersions(store.state, step));
  return store;
}

const SHEET = Array.from({ length: 20_000 }, (_, row) => `${row},"Café 🍵",${row % 7}`).join('\n');

/** With hundreds of products, one of 100 variants, a long sheet and a long conversation. */
function bigStore() {
  const store = new Store(seedStore(1), STAFF.owner);
  const must = (command, input) => expect(store.dispatch({ command, input }).refusal).toBeUndefined();
  for (let made = 0; made < 400; made++) {
    const sizes = Array.from({ length: made === 0 ? 100 : 2 }, (_, size) => `${size}`);
    const variants = sizes.map((size) => ({ sku: `BIG-${made}-${size}`, options: [size], price: '9.00' }));
    must('products.create', {
      title: `Jar ${made}`,
      description: 'Glazed. '.repeat(100),
      optionNames: ['Size'],
      variants,
    });
  }
  must('files.create', { name: 'long.csv', text: SHEET });
  for (let sent = 0; sent < 12; sent++)
    must('messages.saveDraft', { threadId: 'thr_1', body: 'Dear you. '.repeat(400) });
  return store;
}

const PLACES = { origin: 'Porto', destination: 'Columbus' };

/** A read's required arguments: for a record, the longest of its kind. */
function inputFor({ name }, state, longest) {
  const [kind, verb] = name.split('.');
  if (['get', 'balance', 'warranties', 'content'].includes(verb) && kind !== 'shop') return { id: longest[kind] };
  return {
    'imports.preview': {
      text: `Title,Price\n${Array.from({ length: 500 }, (_, row) => `Cup ${row},4.00`).join('\n')}`,
    },
    'baskets.quote': { lines: [{ variantId: rows(state.variants)[0].id, quantity: 1 }] },
    'freightQuotes.search': {
      ...PLACES,
      readyOn: state.now.slice(0, 10),
      pallets: 1,
      weightKg: 100,
      goodsValue: '9.00',
    },
  }[name];
}

async function clientsOf(store) {
  const episode = episodes.open({ store, interface: 'mcp', assignment: null });
  return { call: (await connect(episode)).call, whole: (await connect(episode, '?results=whole')).call };
}

/** Every record of a list, by default pages. Each page that is not the last must begin by saying how to go on. */
async function readPages(call, tool, cursor?) {
  const text = await readOn(call, await call(tool, { cursor }));
  const { items, nextCursor } = JSON.parse(text);
  if (nextCursor === null) return items;
  expect(text.slice(0, 200)).toContain(`call ${tool} again with the same arguments and cursor \\"${nextCursor}\\"`);
  return [...items, ...(await readPages(call, tool, nextCursor))];
}

async function readAll(whole, tool, cursor?) {
  const { items, nextCursor } = (await whole(tool, { cursor, limit: 250 })).structuredContent;
  return nextCursor === null ? items : [...items, ...(await readAll(whole, tool, nextCursor))];
}

const STORES = [
  ['a big store', bigStore],
  ['the end of a week', endOfWeek],
];

test.each(STORES)(
  'in %s, every result is under 25,000 characters, and leads to all the rest',
  LONG,
  async (_, build) => {
    const store = build();
    const { call, whole } = await clientsOf(store);
    const [longest, random] = [{}, new Random('results')];
    for (const operation of OPERATIONS) {
      const { name, command, arguments: input } = operation;
      const tool = name.replace('.', '_');
      if ('cursor' in input.shape) {
        const items = await readPages(call, tool);
        expect(items, tool).toEqual(await readAll(whole, tool));
        const sizes = items.map((item) => JSON.stringify(item).length);
        longest[name.split('.')[0]] = items[sizes.indexOf(Math.max(...sizes))]?.id ?? 'none_1';
        continue;
      }
      const drawn = command && requestFor(command, store.state, (choices) => random.pick(choices), new Map());
      // The same key gives the same reply again.
      const given = command
        ? { ...drawn.input, version: drawn.version, idempotencyKey: name }
        : inputFor(operation, store.state, longest);
      const result = await call(tool, given);
      // Only a season's store has a season to read.
      if (!command && given?.id !== 'none_1' && !name.startsWith('season.'))
        expect(result.isError, textOf(result)).toBeFalsy();
      if (result.content[0].type === 'text')
        expect(await readOn(call, result), tool).toBe(textOf(await whole(tool, given)));
    }
    const help = await call('store_help', { operations: OPERATIONS.map(({ name }) => name) });
    expect(JSON.parse(await readOn(call, help)).operations).toHaveLength(OPERATIONS.length);
  },
);

test.each(['season_get', 'season_sales'])('at the end of a season, %s is read whole in parts', LONG, async (tool) => {
  const end = jobFor(findScenario('shift/season'), 'normal', 1).facts.play(simple);
  const { call, whole } = await clientsOf(new Store(end, STAFF.associate));
  const result = await call(tool, {});
  expect(result.isError, textOf(result)).toBeFalsy();
  expect(await readOn(call, result)).toBe(textOf(await whole(tool, {})));
});

test('a long reply to a write is read in parts, and the write is made once', LONG, async () => {
  const store = bigStore();
  const { call } = await clientsOf(store);
  const items = rows(store.state.products)
    .slice(-250)
    .map(({ id, version }) => ({ id, version }));
  const entries = store.journal.length;
  const result = await call('products_bulkUpdate', { items, addTags: ['jar'] });
  expect(result.structuredContent).toBeUndefined();
  expect(JSON.parse(await readOn(call, result)).items.map(({ tags }) => tags)).toEqual(Array(250).fill(['jar']));
  expect(store.journal).toHaveLength(entries + 1);
  expect((await call('products_list', { limit: 250 })).structuredContent.items).toHaveLength(250);
});

test("no part ends inside a character, and another episode's result cannot be read", async () => {
  const { call } = await connect(openEpisode('mcp').episode);
  const text = `x${'🍵'.repeat(30_000)}`;
  const { id } = JSON.parse(await readOn(call, await call('files_create', { name: 'tea.txt', text })));
  const first = await call('files_content', { id });
  expect(textOf(first).isWellFormed()).toBe(true);
  expect(await readOn(call, first)).toBe(text);
  const next = JSON.parse(PART.exec(textOf(first))[1]);
  expect((await call('store_more', { ...next, part: 4 })).structuredContent.detail).toBe(
    'That result has only 3 parts.',
  );
  const other = await connect(openEpisode('mcp').episode);
  expect((await other.call('store_more', next)).structuredContent.code).toBe('NOT_FOUND');
});

test('the oldest long results make way for new ones', () => {
  const kept = new LongResults();
  const ids = [...'abc'].map(
    (letter) => JSON.parse(PART.exec(textOf(kept.fit(textResult(letter.repeat(1_500_000)))))[1]).resultId,
  );
  expect(() => kept.part(ids[0], 2)).toThrow('No result with this id is kept');
  expect(ids.slice(1).map((id) => textOf(kept.part(id, 2)).at(-1))).toEqual(['b', 'c']);
});
