import { expect, test } from 'vitest';
import { readFinalReport, readReturnedReport } from '../../../runner/agents/final-report.ts';
import { RETURNED } from '../../../runner/agents/task.ts';

test('only the last line of output is the report', () => {
  expect(readFinalReport('thinking\n{"status":"done","answer":4}\r\n\n')).toEqual({
    report: { status: 'done', answer: 4 },
  });
  expect(readFinalReport('{"status":"done"}\nbye')).toEqual({});
  expect(readFinalReport('')).toEqual({});
});

test('a report is found after a progress line, or printed over several lines', () => {
  const report = { status: 'done', answer: { price: '1.00' } };
  expect(readFinalReport(`50%\r${JSON.stringify(report)}`)).toEqual({ report });
  expect(readFinalReport(`{\n  "step": 1\n}\n${JSON.stringify(report, null, 2)}\n`)).toEqual({ report });
});

test('what cannot be read as a report gets a notice', () => {
  expect(readFinalReport('{"status":"done"')).toEqual({ notice: expect.stringContaining('not valid JSON') });
  expect(readFinalReport('Result: {"status":"done"}')).toEqual({
    notice: expect.stringContaining('more than a JSON object'),
  });
  const deep = `{"status":"done","answer":${'['.repeat(5000)}${']'.repeat(5000)}}`;
  expect(readFinalReport(deep)).toEqual({ notice: expect.stringContaining('nests too deeply') });
});

test('a malformed field costs neither the answer nor the known costs', () => {
  expect(readFinalReport('{"status":"done","usage":{"inferenceUSD":5,"cachedInputTokens":null}}')).toEqual({
    report: { status: 'done', usage: { inferenceUSD: 5 } },
  });
  expect(
    readFinalReport('{"status":"ok","answer":4,"usage":{"inputTokens":"many","toolUSD":1e308,"inferenceUSD":5}}'),
  ).toEqual({
    report: { answer: 4, usage: { inferenceUSD: 5 } },
    notice: expect.stringMatching(/status: Use one of: done, escalated, failed.*usage.inputTokens.*usage.toolUSD/),
  });
});

test("a module's report is what it returns, and never what it logs", () => {
  const logged = '{"status":"failed","answer":1}\n';
  expect(readReturnedReport(logged)).toEqual({});
  expect(readReturnedReport(`${logged}${RETURNED}{"status":"done"}\n${logged}`)).toEqual({
    report: { status: 'done' },
  });
  expect(readReturnedReport(`${RETURNED}"24.80"\n`)).toEqual({
    notice: expect.stringContaining('returned "24.80", which is no final report'),
  });
});

test('an answer over 200,000 characters is dropped with a notice', () => {
  const { report, notice } = readFinalReport(JSON.stringify({ status: 'done', answer: '1'.repeat(200_001) }));
  expect([report, notice]).toEqual([{ status: 'done' }, expect.stringContaining('at most 200,000 characters')]);
});
