import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkDocument, referenceText } from '../../graders/documents/grade-documents.ts';
import { runs } from '../effort.ts';
import { attempt } from './attempts.ts';

function documentOf(scenario) {
  const { job } = attempt(scenario);
  const expectation = job.expect(job.start);
  const [document] = expectation.documents;
  return { scenario, document, reference: referenceText(expectation, document) };
}

const WHOLE = [
  'documents/commercial-invoice',
  'reports/reconcile-payouts',
  'reports/margin-floor-audit',
  'sourcing/compare-supplier-quotes',
].map(documentOf);
const STORED = {
  scenario: 'a stored invoice',
  ...JSON.parse(readFileSync(new URL('../fixtures/stored-invoice.json', import.meta.url), 'utf8')),
};

const problems = (text, { document, reference }) =>
  checkDocument(text, document, reference).flatMap(({ problem }) => problem ?? []);

describe.each(WHOLE)('$scenario', (job) => {
  const { reference } = job;
  const place = fc.nat(reference.length);
  const inserted = (at, text) => reference.slice(0, at) + text + reference.slice(at);

  test('a word fails wherever it is put', () => {
    const word = fc.constantFrom('not', 'void', 'JPY', 'gift', 'TBD', '€', '?', '否');
    const around = fc.constantFrom(' ', '\n', ',', ' | ', '\t', ': ');
    fc.assert(
      fc.property(place, word, around, around, (at, text, before, after) => {
        expect(problems(inserted(at, before + text + after), job)).not.toEqual([]);
      }),
      { numRuns: runs(300) },
    );
  });

  test('every digit counts', () => {
    for (const { 0: digit, index } of reference.matchAll(/\d/g)) {
      const text = reference.slice(0, index) + ((Number(digit) + 1) % 10) + reference.slice(index + 1);
      expect(problems(text, job), text).not.toEqual([]);
    }
  });

  test('padding is free, however long', () => {
    const edges = [...reference.matchAll(/[,|:\n]/g)].map(({ index }) => index);
    fc.assert(
      fc.property(fc.constantFrom(...edges), fc.nat(1), fc.constantFrom(1, 7, 900_000), (at, side, length) => {
        expect(problems(inserted(at + side, ' '.repeat(length)), job)).toEqual([]);
      }),
      { numRuns: runs(100) },
    );
  });
});

describe.each([...WHOLE, STORED])('$scenario', (job) => {
  const piece = fc.string({ unit: fc.constantFrom(...'1,. \t\n"|;:-($x['), minLength: 1, maxLength: 4 });

  test('a megabyte of "1," is refused for its length', () => {
    expect(problems('1,'.repeat(490_000), job)).toEqual([expect.stringContaining('it has 980,000, starting "1,1,')]);
  });

  test('any run of characters gets a verdict of a bounded size', () => {
    fc.assert(
      fc.property(piece, fc.constantFrom(18_000, 980_000), fc.boolean(), (text, length, isAfterStart) => {
        const start = isAfterStart ? job.reference.slice(0, job.reference.length / 2) : '';
        const found = problems(start + text.repeat(length / text.length), job);
        expect(found).not.toEqual([]);
        expect(found.join().length).toBeLessThan(5000);
      }),
      { numRuns: runs(12) },
    );
  });
});
