import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gradeAnswer } from '../../graders/output/answer.ts';
import { amountsIn, datesIn } from '../../graders/output/commitments.ts';
import { figuresIn } from '../../graders/output/figures.ts';
import { tokensOf } from '../../graders/output/words.ts';
import { readFinalReport } from '../../runner/agents/final-report.ts';
import { readRecordFile } from '../../runner/reports/results/record-file.ts';
import { rows } from '../../server/engine/table.ts';
import { Mistyped, readAmount, readDate, readInteger, readPercent, readTime } from '../../server/values/typed.ts';
import { LONG, runs } from '../effort.ts';
import { fileWith } from '../runner/records.ts';
import { attempt, DESCRIBE } from './attempts.ts';

/** A quadratic reader needs minutes for this many characters, and a linear one milliseconds. */
const LENGTH = 500_000;

/** Vitest's own timeout cannot stop code that never yields. */
const unlessFrozen = (work) => runInNewContext('work()', { work }, { timeout: 60_000 });

const PIECES = [' ', '\t', '\n', '\u00a0', '1', '0', '000', ',', '.', '$', 'USD', '%', '-', '/', ':', '#', 'a', 'May'];
const pieces = (minLength) => fc.string({ unit: fc.constantFrom(...PIECES), minLength, maxLength: 3 });
const long = fc
  .tuple(pieces(0), pieces(1), pieces(0))
  .map((parts) => ({ parts, text: () => parts[0] + parts[1].repeat(LENGTH / parts[1].length) + parts[2] }));
const KNOWN = [' ', '1', '1,', '\u0301\u0323'].map((unit) => [{ parts: unit, text: () => `1${unit.repeat(LENGTH)}` }]);

const forLongTexts = (most, claim) =>
  fc.assert(
    fc.property(long, ({ text }) => unlessFrozen(() => claim(text()))),
    { numRuns: KNOWN.length + runs(most - KNOWN.length), examples: KNOWN, endOnFailure: true },
  );

const ANSWERS = {
  money: '1.00',
  integer: 1,
  date: '2027-05-01',
  id: '1',
  boolean: true,
  set: ['1'],
};

test.each(Object.entries(ANSWERS))(
  'a long %s answer with a stray letter is rejected, and quoted briefly',
  (type, value) => {
    forLongTexts(30, (text) => {
      const [{ passed, reason }] = gradeAnswer({ total: { type, value } }, `${text}x`);
      expect([passed, reason.length < 400]).toEqual([false, true]);
    });
  },
);

test.each(Object.entries({ readAmount, readDate, readInteger, readPercent, readTime }))(
  '%s refuses a long text with a stray letter',
  (_, read) => forLongTexts(50, (text) => void expect(() => read(`${text}x`)).toThrow(Mistyped)),
);

test('a description of many thousands of different sentences is rejected', LONG, () => {
  const { job, send, failing } = attempt(DESCRIBE);
  const { id } = rows(job.start.products).find(({ title }) => job.assignment.instruction.includes(title));
  const description = Array.from({ length: 50_000 }, (_, index) => `No ${index}.`).join(' ');
  expect(send('products.update', { id, description })).toBe('saved');
  expect(unlessFrozen(failing)).not.toEqual([]);
});

test('space around an amount and its currency changes nothing', () => {
  const space = fc.tuple(fc.constantFrom(' ', '\t', '\u00a0'), fc.nat(50_000)).map(([unit, n]) => unit.repeat(n));
  const currency = fc.constantFrom(['$', ''], ['US$', ''], ['', 'USD'], ['', '$'], ['', '']);
  fc.assert(
    fc.property(fc.nat(999_999), currency, space, (dollars, [before, after], gap) => {
      const typed = ['', before, `${dollars.toLocaleString('en-US')}.50`, after, ''].join(gap);
      expect(readAmount(typed)).toBe(`${dollars}.50`);
    }),
  );
});

test.each([
  ['amounts', amountsIn, '$81.00'],
  ['dates', datesIn, 'March 4'],
  ['figures', figuresIn, '240 mm'],
  ['words', (text) => tokensOf(text).map(({ start, end }) => ({ text: text.slice(start, end) })), 'planter'],
])('%s are still found after a long text', LONG, (_, find, last) => {
  forLongTexts(12, (text) => void expect(find(`${text} and so ${last}`).map((found) => found.text)).toContain(last));
});

test('a final report is found after a long output', () => {
  forLongTexts(30, (text) => void expect(readFinalReport(`${text}\n{"status":"done"}`).report.status).toBe('done'));
});

test('a long figure in a file of records is refused by its name', () => {
  forLongTexts(20, (text) => {
    const path = fileWith(JSON.stringify({ reward: 1, inferenceUSD: `${text}x` }));
    expect(() => readRecordFile(path)).toThrow('inferenceUSD');
  });
});
