import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { fileWith } from './records.ts';

const REFUSED = [
  ['system', "import '../input/plan.ts';"],
  ['episodes', "import type { Agent } from '../agents/agent.ts';"],
  ['runs', "export const load = () => import('../queue/coordinator.ts');"],
  ['reports', "export * from '../queue/worker.ts';"],
  ['browser', "import './steps/tabs.ts';"],
  ['agents/sandbox', "import '../agent.ts';"],
  ['agents/sandbox', "import '../folder/survey.ts';"],
  ['agents/sandbox/inside', "import '../../agent.ts';"],
  ['browser/steps/dialects', "import '../../../serve/data/log.ts';"],
  ['unlisted', "import '../system/errors.ts';"],
  ['cli', "import '../unlisted/thing.ts';"],
];

const ALLOWED = [
  ['input', "import '../system/errors.ts';"],
  ['input', "import './plan.ts';"],
  ['input', "import '../../server/episodes/episodes.ts';"],
  ['agents', "import './sandbox/sandbox.ts';"],
  ['agents/model', "import '../agent.ts';"],
];

test('the linter refuses an import from a higher floor of runner/, at any depth and in any form', () => {
  const root = dirname(fileWith('dist\n', '.gitignore'));
  for (const path of ['biome.json', 'runner/floors.grit']) cpSync(path, join(root, path));
  const cases = [...REFUSED, ...ALLOWED];
  for (const [index, [folder, code]] of cases.entries()) {
    mkdirSync(join(root, 'runner', folder), { recursive: true });
    writeFileSync(join(root, 'runner', folder, `case-${index}.ts`), `${code}\n`);
  }
  const args = ['lint', '--reporter=concise', '--max-diagnostics=none', '--colors=off', 'runner'];
  const { stdout, stderr } = spawnSync(resolve('node_modules/.bin/biome'), args, { cwd: root, encoding: 'utf8' });
  const complaints = `${stdout}\n${stderr}`.split('\n').filter((line) => line.includes('floors.grit'));
  expect(cases.filter((_, index) => complaints.some((line) => line.includes(`case-${index}.ts`)))).toEqual(REFUSED);
});
