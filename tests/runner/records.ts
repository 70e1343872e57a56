import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { resultsInFile } from '../../runner/reports/results/results.ts';

/** A file that is removed when the test ends. */
export function fileWith(content, name = 'records.jsonl') {
  const folder = mkdtempSync(join(tmpdir(), 'records-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

export const resultsOf = (records) =>
  resultsInFile(fileWith(records.map((record) => JSON.stringify(record)).join('\n')));

export const figuresOf = (records) => resultsOf(records).summary.configurations[0];

/** One case for each count, with that many of its three variants accepted. */
export const casesAccepting = (counts, fields = {}) =>
  counts.flatMap((count, number) =>
    ['normal', 'stale', 'retry_or_duplicate'].map((variant, index) => ({
      caseId: `case-${number}`,
      variant,
      acceptedBeforeCorrection: index < count,
      ...fields,
    })),
  );

/** 73 of 90 accepted, and 20 of 30 cases consistent. */
export const THIRTY_CASES = [...Array(20).fill(3), 2, 2, 2, 2, 2, 1, 1, 1, 0, 0];
