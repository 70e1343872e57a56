import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { requireProgram } from '../../../runner/agents/require-program.ts';
import { fileWith } from '../records.ts';

function check(line) {
  const folder = dirname(fileWith('', 'plain.sh'));
  writeFileSync(join(folder, 'my agent'), '', { mode: 0o755 });
  return () => requireProgram(line, folder, process.env);
}

test.each([
  ['pyhton agent.py', 'starts with pyhton, which is not on PATH'],
  ['KEY="a b" exec nodee agent.mjs', 'starts with nodee'],
  ['plain.sh', 'Write ./plain.sh'],
  ['./plain.sh', 'is not executable'],
  ['./agnet', './agnet, which does not exist'],
  ['sh plian.sh', 'runs plian.sh, which does not exist'],
  ['cd gone && sh plain.sh', 'goes to gone'],
  ['sh plain.sh --key "made-up', /^(?!.*made-up).*Check its quotes/],
])('%s is refused', (line, why) => expect(check(line)).toThrow(why));

test.each([
  'sh plain.sh',
  '"./my agent" --fast',
  'cd . && ./my\\ agent',
  'shopdrill store --help',
  '$AGENT go',
  'PATH=bin agent',
  'if true; then :; fi',
  '(sh plain.sh)',
  'go() { :; }; go',
  'env -i sh plain.sh',
  '2>/dev/null sh plain.sh',
  '>log sh plain.sh',
])('%s may run', (line) => expect(check(line)).not.toThrow());
