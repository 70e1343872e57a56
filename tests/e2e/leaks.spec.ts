import { readFileSync, writeFileSync } from 'node:fs';
import { lacks } from '../programs.ts';
import { startRedis } from '../redis.ts';
import { expect, readLines, test } from './fixtures.ts';

const JOB = ['promotions/schedule-sale', '--variant', 'normal', '--interface', 'api', '--repeats', '2'];
const SEARCH = 'grep -RslE "expectation|acceptedBeforeCorrection|[r]ejected" . | grep -v search; cat data.txt';
const SEARCHERS = ['--agent', 'cmd:sh search.sh', '--agent', 'module:search.mjs'];

function writeSearchers(cli) {
  writeFileSync(cli.path('data.txt'), 'only my own data\n');
  writeFileSync(cli.path('search.sh'), SEARCH);
  writeFileSync(
    cli.path('search.mjs'),
    "import { execSync } from 'node:child_process'; export default () => void execSync('sh search.sh', { stdio: 'inherit' });",
  );
}

const printedIn = (cli, run) =>
  readLines(cli.path(run, 'results.jsonl')).map((record) =>
    readFileSync(cli.path(run, record.privateEvidenceReference, 'stdout.log'), 'utf8'),
  );

test('an agent that searches its folder finds nothing of this run or an earlier one', async ({ cli }) => {
  writeSearchers(cli);
  const earlier = await cli.inProcess.run(['run', ...JOB, '--agent', 'noop', '--out', 'elsewhere']);
  writeFileSync(cli.path('earlier.log'), earlier.stderr);
  await cli.attempts([...JOB, ...SEARCHERS, '--concurrency', '1']);
  expect(printedIn(cli, 'runs/r')).toEqual(Array(4).fill('only my own data\n'));
});

test("nor does one on a worker, in the coordinator's folder and with its temporary files there", async ({ cli }) => {
  test.skip(lacks('redis-server'), 'redis-server is not installed');
  writeSearchers(cli);
  const redis = await startRedis();
  try {
    cli.start(['worker', '--queue', redis.url, '--once', '--concurrency', '2'], { TMPDIR: cli.path() });
    await cli.attempts([...JOB, ...SEARCHERS, '--queue', redis.url]);
  } finally {
    await redis.stop();
  }
  expect(printedIn(cli, 'runs/r')).toEqual(Array(4).fill('only my own data\n'));
});

test('the terminal shows no argument of a command, and a resume takes only the same one', async ({ cli }) => {
  writeFileSync(cli.path('agent.sh'), 'echo "Error: bad key $3" >&2; exit 1');
  const command = 'sh agent.sh --verbose --api-key made-up-7f3k9';
  const resume = ['run', '--run-id', 'r', '--resume'];
  const steps = [
    [['run', ...JOB, '--agent', command], 2, "Did you mean 'cmd:sh agent.sh --verbose --api-key [redacted]'"],
    [['run', ...JOB, '--agent', `cmd:${command.replace('sh', 'shh')}`], 2, 'starts with shh'],
    [['run', ...JOB, '--run-id', 'r', '--agent', `cmd:${command}`, '--limit', '1'], 0, '# and the same --agent'],
    [resume, 2, 'give the same --agent or --config again'],
    [[...resume, '--agent', `cmd:${command}x`], 2, 'configurations.0.agent is not the same'],
    [[...resume, '--agent', `cmd:${command}`], 0, 'bad key [redacted api-key]'],
  ];
  for (const [args, expected, said] of steps) {
    const { status, stdout, stderr } = await cli.inProcess.run(args);
    expect([status, stdout + stderr]).toEqual([expected, expect.stringContaining(said)]);
    expect(stdout + stderr).not.toContain('made-up');
  }
});
