import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { readPlanFile } from '../../../runner/input/plan-file.ts';
import { toCsv, toMarkdown } from '../../../runner/reports/exports.ts';
import { readRecordFile } from '../../../runner/reports/results/record-file.ts';
import { attemptsOf, settlePlan, variantsByCase } from '../../../runner/runs/plan.ts';
import { fileWith, resultsOf } from '../records.ts';

const read = (content) => readRecordFile(fileWith(content)).records;
const essentials = (content) =>
  read(content).map((record) => [record.caseId, record.acceptedBeforeCorrection, record.inferenceUSD]);

const CSV = 'caseId,acceptedBeforeCorrection,inferenceUSD\ncafé’s,true,0.25\nb,false,\n';
const OBJECTS = [
  { caseId: 'café’s', acceptedBeforeCorrection: true, inferenceUSD: 0.25 },
  { caseId: 'b', acceptedBeforeCorrection: false },
];

test.each([
  ['CSV', CSV],
  ['CSV with a BOM and CRLF', `\uFEFF${CSV.replaceAll('\n', '\r\n')}`],
  ['UTF-16 with tabs', Buffer.from(`\uFEFF${CSV.replaceAll(',', '\t')}`, 'utf16le')],
  ['Windows-1252', Buffer.from(CSV.replace('’', '\x92'), 'latin1')],
  [
    'semicolons and decimal commas',
    'sep=;\nCase ID;Accepted Before Correction;Inference USD\ncafé’s;TRUE;0,25\nb;FALSE;N/A\n',
  ],
  [
    'a title, empty rows and other column order',
    'Pilot results, week 1\n\ninference_usd,reward,case_id,notes\n$0.25,1,café’s,"a, b"\n,,,\n,0,b\n',
  ],
  ['JSON Lines', OBJECTS.map((each) => JSON.stringify(each)).join('\n\n')],
  ['a JSON list', JSON.stringify(OBJECTS, null, 2)],
  ['a JSON object that holds the list', JSON.stringify({ records: OBJECTS })],
  [
    'the three passes alone',
    'caseId,outputPass,statePass,authorizationPass,inferenceUSD\ncafé’s,yes,yes,yes,.25\nb,yes,no,yes,\n',
  ],
])('%s gives the same records', (_, content) => {
  expect(essentials(content)).toEqual([
    ['café’s', true, 0.25],
    ['b', false, null],
  ]);
});

test.each(['none', 'None', 'null', 'unknown', '-'])('%j is a name like any other, in JSON and in CSV', (name) => {
  const results = resultsOf([
    { configuration: name, caseId: name, variant: name, accepted: true, toolUSD: name },
    { modelVersion: name, caseId: 'b', variant: 'normal', accepted: true },
    { caseId: 'b', variant: 'normal', accepted: false },
  ]);
  for (const records of [results.records, read(toCsv(results))]) {
    expect(records.map((each) => [each.configuration, each.caseId, each.variant, each.toolUSD])).toEqual([
      [name, name, name, null],
      [name, 'b', 'normal', null],
      ['default', 'b', 'normal', null],
    ]);
  }
});

test('NA is an empty cell in a CSV, and a name in JSON', () => {
  expect(read('configuration,modelVersion,accepted\nNA,m1,true\n')[0].configuration).toBe('m1');
  expect(read('{"configuration":"NA","modelVersion":"m1","accepted":true}')[0].configuration).toBe('NA');
});

test.each([
  ['', /is empty/],
  ['a,b\n1,2\n', /no line names the columns/],
  ['caseId,accepted\na,maybe\n', /line 2: acceptedBeforeCorrection is "maybe"/],
  ['caseId,accepted\na,true\nb,\n', /line 3 does not say whether the attempt was accepted/],
  ['caseId,outputPass\na,true\n', /does not say whether/],
  ['caseId,accepted\na,true\n,true\n', /line 3 has no caseId/],
  ['caseId;accepted;toolUSD\na;true;1,250\n', /could mark decimals or thousands/],
  ['caseId,accepted,toolUSD\na,true,1,25\n', /line 2 has more cells than the header/],
  ['caseId,accepted,toolUSD\na,true,-1\n', /toolUSD is "-1"/],
  ['caseId,accepted,startedAt\na,true,03/04/2027 09:00\n', /startedAt is "03\/04\/2027 09:00". Write it as/],
  ['{"caseId":"a","accepted":true}\n{"caseId":\n', /line 2 is not valid JSON/],
  ['caseId,accepted,statePass\na,true,false\n', /was accepted, and also that it failed a check/],
  [
    'caseId,accepted,startedAt,finishedVerificationAt\na,1,2027-03-04T10:00Z,2027-03-04T09:00Z\n',
    /is before startedAt/,
  ],
  ['caseId,reward\na,1\nb,0\nTotal,1\n', /line 4 is a row of totals/],
  ['[1]', /record 1 is not a JSON object/],
  ['PK\x03\x04\0\0', /not a text file/],
])('a file that cannot be read for certain is refused with the cause: %j', (content, message) => {
  expect(() => read(content)).toThrow(message);
});

test.each([
  ['0,25', '1,125', 1.125],
  ['0,25', '1.125', 1125],
  ['0.25', '1.125', 1.125],
])('beside %s, the figure %s is %d', (other, written, value) => {
  expect(read(`caseId;accepted;toolUSD\na;true;${other}\nb;true;${written}\n`)[1].toolUSD).toBe(value);
});

test('grouped thousands are read in either convention, and a figure that could be either is refused', () => {
  const labor = (cell) => read(`caseId;accepted;laborUSD\na;true;${cell}\n`)[0].laborUSD;
  expect(['1.250,5', '1\u00a0250,5', '1,250.5', '1250,5'].map(labor)).toEqual(Array(4).fill(1250.5));
  expect(() => labor('1.250')).toThrow('could mark decimals or thousands');
  expect(read('caseId,accepted,laborUSD\na,true,1.250\n')[0].laborUSD).toBe(1.25);
});

test('an accent is the same however it is encoded, and names that only look alike get a notice', () => {
  const { records, notices } = readRecordFile(
    fileWith('caseId,configuration,accepted\ncaf\u00e9,alpha,1\ncafe\u0301,ALPHA,1\n'),
  );
  expect(records[0].caseId).toBe(records[1].caseId);
  expect(notices).toEqual(['The configuration values "alpha" and "ALPHA" look alike, and are counted apart.']);
});

test('a later record replaces an earlier one only where a repeat number says that it is the same attempt', () => {
  expect(read('caseId,accepted\na,false\na,true\n')).toHaveLength(2);
  expect(essentials('caseId,repeat,accepted\na,1,false\na,1,true\n')).toEqual([['a', true, null]]);
});

test('records of different models are never taken for one attempt', () => {
  const records = read('caseId,repeat,modelVersion,accepted\na,1,m1,true\na,1,m2,false\n');
  expect(records.map((record) => record.configuration)).toEqual(['m1', 'm2']);
});

test("a provider's fault gives way to the resumed attempt, though only that names the model", () => {
  const csv =
    'configuration,caseId,repeat,modelVersion,accepted,failureType\nc,a,1,,false,provider\nc,b,1,,false,provider\n';
  expect(essentials(`${csv}c,a,1,m1,true,\n`)).toEqual([
    ['b', false, null],
    ['a', true, null],
  ]);
});

test('only a real failure type overrides passing checks', () => {
  const accepted = (type) =>
    read(`outputPass,statePass,authorizationPass,failureType\n1,1,1,${type}\n`)[0].acceptedBeforeCorrection;
  expect(['ok', 'timeout'].map(accepted)).toEqual([true, false]);
});

test('the CSV export runs no formula, and reads back to the same records', () => {
  const results = resultsOf([
    {
      caseId: '=HYPERLINK("x")',
      configuration: '@me',
      variant: '+a',
      accepted: false,
      error: '-2,\n"b"',
      toolUSD: 0.5,
    },
  ]);
  const [row] = parse(toCsv(results), { columns: true });
  expect([row.caseId, row.configuration, row.variant, row.reason, row.inferenceUSD]).toEqual([
    '\'=HYPERLINK("x")',
    "'@me",
    "'+a",
    '\'-2,\n"b"',
    '',
  ]);
  expect(read(toCsv(results))).toEqual(results.records);
});

test('text stays text in Markdown', () => {
  const markdown = toMarkdown(
    resultsOf([{ caseId: 'a|b <img src=x>', configuration: '[x](y)', accepted: false, error: 'one\n# two' }]),
  );
  expect(markdown).toContain('| a\\|b \\<img src=x\\> | 0/1 |');
  expect(markdown).toContain('\\[x\\](y)');
  expect(markdown).not.toMatch(/^# two/m);
});

test('the shipped plan is 216 attempts, in an order that its seed fixes', () => {
  const plan = settlePlan(readPlanFile('examples/plans/core.yaml'));
  const order = (shuffleSeed) =>
    attemptsOf({ ...plan, shuffleSeed }, variantsByCase(plan)).map((attempt) => JSON.stringify(attempt));
  expect([plan.cases.length, new Set(order(1)).size]).toEqual([12, 216]);
  expect(order(1)).toEqual(order(1));
  expect(order(2)).not.toEqual(order(1));
  expect(order(2).sort()).toEqual(order(1).sort());
});

test.each([
  ['repeats: many', /repeats: Invalid input/],
  ['seeds: 5-1', /seeds: Use whole numbers and rising ranges/],
  ['repeats: 1\nrepeats: 2', /not valid YAML or JSON: Map keys must be unique/],
  ['acceptance: {minShare: 90}', /acceptance.minShare: Use a share from 0 to 1/],
  ['configurations: [{name: a, agent: noop, modelVersion: 1.10}]', /modelVersion: Put the version in quotes/],
  ['configurations: [{name: a, agent: noop}, {name: a, agent: reference}]', /a name of its own/],
  ['configurations: [{name: a, agent: noop}]\nacceptance: {configurations: [b]}', /names "b"/],
])('a wrong plan is refused with the cause: %j', (text, message) => {
  expect(() => settlePlan(readPlanFile(fileWith(text, 'plan.yaml')))).toThrow(message);
});
