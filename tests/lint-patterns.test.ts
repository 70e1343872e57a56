import { spawnSync } from 'node:child_process';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { LONG } from './effort.ts';
import { fileWith } from './runner/records.ts';

const lint = (lines) =>
  spawnSync(process.execPath, ['scripts/lint-patterns.mjs', dirname(fileWith(lines.join('\n'), 'reader.ts'))], {
    encoding: 'utf8',
  });

test('the linter names each slow pattern, written out or built from parts, and no other', LONG, () => {
  const { status, stderr } = lint([
    String.raw`const unit: RegExp = /\s*(USD|\$)$/i;`,
    String.raw`const GROUPS = '(?:\\d,)+';`,
    `const invoice = new RegExp(\`\${GROUPS} USD\`, 'g');`,
    String.raw`const afterWord = /(?<!\w)\s+$/;`,
    String.raw`const whole = /^\d+(\.\d+)?$/;`,
  ]);
  expect([status, stderr.match(/reader\.ts:\d+/g)]).toEqual([1, ['reader.ts:1', 'reader.ts:3', 'reader.ts:4']]);
});

test('it passes patterns that are linear', LONG, () => {
  expect(lint([String.raw`const end = /(?<!\s)\s+$/, id = /^[a-z]+_\d+$/;`])).toMatchObject({
    status: 0,
    stdout: 'Checked 2 patterns.\n',
  });
});
