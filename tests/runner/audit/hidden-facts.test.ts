import { expect, test } from 'vitest';
import { auditHiddenFacts } from '../../../runner/audit/hidden-facts.ts';
import { auditGraders } from '../../../runner/audit/verify.ts';
import { defineScenario } from '../../../scenarios/kit/define.ts';
import { Job } from '../../../scenarios/kit/job.ts';
import { addPhoto } from '../../../server/store/catalog/seed.ts';

const mug = (color) => ({ shape: 'mug', color, pattern: 'plain', backdrop: 0 });
const PRICES = { Teal: '1.11', Pink: '2.22' };

/** The price to set depends on the color of the mug in a photo. */
const pricing = ({ plant = (world, color) => addPhoto(world, 'IMG_1.webp', mug(color)), ...changes } = {}) =>
  defineScenario({
    ...{ id: 'test/look', title: 'Price by a photo', suites: [], slice: 'vision', variants: ['normal'], wrong: [] },
    setUp(world) {
      const color = world.either('Teal', 'Pink');
      return { color, fileId: plant(world, color) };
    },
    instruction: () => 'Price it by the photo.',
    expect: ({ color, fileId }) => ({
      steps: [{ command: 'variants.update', input: { id: 'var_3', price: PRICES[color] } }],
      involved: [fileId],
    }),
    solve: async () => {},
    ...changes,
  });

async function problems(scenario, thorough = false) {
  const findings = await auditHiddenFacts(new Job(scenario, 'normal', 1), thorough);
  return findings.flatMap(({ problem }) => problem ?? []);
}

const untwinned = (changes) =>
  pricing({ setUp: (world) => ({ color: 'Teal', fileId: addPhoto(world, 'IMG_1.webp', mug('Teal')) }), ...changes });

test('a fact that is only in a picture shows in no page, header, size, conflict or log entry', async () => {
  expect(await problems(pricing(), true)).toEqual([]);
});

test('a file name that gives the picture away is caught', async () => {
  const plant = (world, color) => addPhoto(world, `${color}.webp`, mug(color));
  expect(await problems(pricing({ plant }))).toEqual([expect.stringMatching(/admin\/files.*Teal.*against.*Pink/)]);
});

test('an instruction that gives the picture away is caught', async () => {
  expect(await problems(pricing({ instruction: ({ color }) => `The mug is ${color}.` }))).toEqual([
    expect.stringContaining('/admin/assignment tells the two worlds apart'),
  ]);
});

test('the order of files is caught', async () => {
  const plant = (world, color) =>
    (color === 'Teal' ? ['a', 'b'] : ['b', 'a']).map((name) => addPhoto(world, `${name}.webp`, mug(color)))[0];
  expect(await problems(pricing({ plant }))).toEqual([expect.stringContaining('tells the two worlds apart')]);
});

test("a file's length is caught", async () => {
  const { default: sharp } = await import('sharp');
  const png = await sharp({ create: { width: 4, height: 4, channels: 3, background: '#fff' } })
    .png()
    .toBuffer();
  const plant = (world, color) => {
    const base64 = Buffer.concat([png, Buffer.alloc(color === 'Teal' ? 0 : 7)]).toString('base64');
    const file = { name: 'a.png', mediaType: 'image/png', content: { type: 'bytes', base64 }, uploadedBy: 'staff_1' };
    return world.edit('staff_1', (tx) => tx.insert('files', file).id);
  };
  expect(await problems(pricing({ plant }), true)).toEqual([expect.stringMatching(/^\/media\/file_\d+ tells.* bytes/)]);
});

test('a picture that decides nothing is caught', async () => {
  const steps = [{ command: 'variants.update', input: { id: 'var_3', price: '1.11' } }];
  expect(await problems(pricing({ expect: () => ({ steps }) }))).toEqual([expect.stringContaining('decides nothing')]);
});

test('a hidden text is found in any letter case, but not inside a longer word', async () => {
  const hiding = (text) => untwinned({ instruction: () => "Use Jo's #C0FFEE.", hidden: () => ({ texts: [text] }) });
  expect(await problems(hiding("jo's #c0ffee"))).toEqual([expect.stringContaining('/admin/assignment gives')]);
  expect(await problems(hiding('#c0ff'))).toEqual([]);
});

test('a page to search that does not exist is reported', async () => {
  const hidden = () => ({ texts: ['#c0ffee'], paths: ['/admin/nowhere'] });
  expect(await problems(untwinned({ hidden }))).toEqual([expect.stringContaining('answers 404')]);
});

test('verify reports a vision scenario with no proof', async () => {
  const rows = await auditGraders({ scenarios: [untwinned()], variants: ['normal'], seeds: [1] });
  expect(rows.filter(({ result }) => result !== 'ok')).toMatchObject([{ kind: 'without eyes', result: 'false_pass' }]);
});
