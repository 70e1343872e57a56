import { type Command, InvalidArgumentError } from 'commander';
import { HABITS } from '../../../scenarios/kit/shifts/habits.ts';
import { listOf } from '../../../server/values/text.ts';
import { MAX_STEPS } from '../../input/budgets.ts';
import { MAX_SHIFTS } from '../../input/sign-off-terms.ts';
import {
  catalogOption,
  collect,
  columnOption,
  decimal,
  examples,
  interfaceOption,
  livePortOption,
  minAcceptanceOption,
  parseShare,
  splitOption,
  traceOption,
  wholeNumber,
  withDisplayOptions,
  withSelectionOptions,
} from '../options.ts';
import { mcpToolsOption } from '../plain-options.ts';
import type { RunFlags } from '../run-plan.ts';

function parseRunId(text: string): string {
  if (!/^\w[\w.-]{0,99}$/.test(text))
    throw new InvalidArgumentError('Use up to 100 letters, digits, dots, hyphens and underscores.');
  return text;
}

function parseRun(text: string): string {
  if (text.startsWith('--')) throw new InvalidArgumentError("Give a run's folder first, as in --from runs/first.");
  return text;
}

export function addRun(program: Command): void {
  withDisplayOptions(withSelectionOptions(program.command('run')))
    .description('Run agents on scenarios and grade them')
    .option(
      '--agent <spec>',
      `reference, noop, cmd:<shell command>, module:<file> or model:<provider>/<model>, simple for the season, or for requests and shifts the careless ${listOf(Object.keys(HABITS), 'or')}; may repeat`,
      collect,
    )
    .option('--config <file>', 'a plan in YAML or JSON, which other flags override')
    .addOption(splitOption())
    .option(
      '--from <run>',
      "play that run's jobs and seeds again, by default with its agents; add #name for one of them",
      parseRun,
    )
    .option('--failed', 'with --from, only the jobs in which an attempt was not accepted')
    .addOption(catalogOption())
    .addOption(columnOption())
    .addOption(interfaceOption('how the agent reaches the store (default: browser)'))
    .addOption(mcpToolsOption())
    .option('--repeats <n>', 'attempts at each job (default: 1)', wholeNumber(1, 1000))
    .option(
      '--timeout <seconds>',
      'for each attempt (default: 600, or 300 for each request of a shift)',
      decimal(0.001, 86_400),
    )
    .option(
      '--max-steps <n>',
      "actions that an attempt may send to its step URL, or a model's tool calls",
      wholeNumber(1, MAX_STEPS),
    )
    .option('--max-commands <n>', 'writes that an attempt may send to the store', wholeNumber(1, 10_000))
    .option('--judge <provider/model>', 'also put rubric questions on prose to this model')
    .option('--spend-cap <usd>', 'start no attempt, and ask no model, once this much is spent', decimal(0, 1e9))
    .addOption(minAcceptanceOption())
    .option('--mistakes-per-1000 <n>', 'sign off: the most mistakes to bear in 1,000 requests', decimal(0.001, 999))
    .option('--loss-per-1000 <usd>', 'sign off: the most dollars to lose in 1,000 requests', decimal(0.01, 1e9))
    .option('--confidence <share>', 'of a sign-off (default: 0.95)', parseShare)
    .option(
      '--shift-cap-mistakes <n>',
      "the most to bear in one shift of a sign-off (default: the shift's requests)",
      wholeNumber(1, 100_000),
    )
    .option(
      '--shift-cap-usd <usd>',
      'the most to lose in one shift of a sign-off (default: $25 a request)',
      decimal(0.01, 1e9),
    )
    .option('--min-shifts <n>', 'the fewest shifts that a sign-off plays (default: 1)', wholeNumber(1, MAX_SHIFTS))
    .option('--max-shifts <n>', 'the most shifts that a sign-off plays (default: 2000)', wholeNumber(1, MAX_SHIFTS))
    .option('--limit <n>', 'start at most this many attempts now', wholeNumber(1, 1_000_000))
    .option(
      '--concurrency <n>',
      'attempts at once (default: the cores, up to 4 unless all agents are built-in scripts; with --queue, as many as the workers take)',
      wholeNumber(1, 1024),
    )
    .option('--threads <n>', 'the most processes that share the attempts (default: the cores)', wholeNumber(0, 1024))
    .option(
      '--queue <url>',
      'leave the attempts to `shopdrill worker` processes, through the Redis at redis://host:port',
    )
    .option(
      '--stall-timeout <seconds>',
      'with --queue, how long a worker may be silent before another gets its attempts (default: 30)',
      decimal(1, 3600),
    )
    .option(
      '--outage-timeout <seconds>',
      'with --queue, how long Redis may be away or refuse writes before the run ends (default: 600)',
      decimal(1, 86_400),
    )
    .option('--out <dir>', 'the folder that holds runs', 'runs')
    .option('--run-id <id>', "the run's own folder in it (default: the date and time)", parseRunId)
    .option('--resume', 'run only what the run lacks, or failed through the harness or a provider')
    .addOption(traceOption('full'))
    .option('--sandbox', 'shut each cmd: or module: agent and its browser in a bubblewrap sandbox (Linux)')
    .option('--mount <path>', 'a folder or file that the sandbox may read; may repeat', collect)
    .option('--allow-host <name[:port]>', 'a host that the sandbox may reach (default port: 443); may repeat', collect)
    .option('--pass-env <name>', 'a variable that the sandbox gets; may repeat', collect)
    .option('--live', 'print the link to a page that shows the run as it goes (default: in a terminal)')
    .option('--no-live', 'serve no such page')
    .addOption(livePortOption())
    .option('--extensions', 'give each cmd: or module: agent a full Chromium, in which it can load an extension')
    .option('--browser-arg <flag>', "a flag for that agent's Chromium; may repeat", collect)
    .option('--headed', 'show the browser')
    .option('--json', 'print the summary as JSON')
    .addHelpText(
      'after',
      examples(
        'shopdrill run --suite smoke --agent reference --agent noop',
        "shopdrill run promotions/schedule-sale --agent 'cmd:python agent.py' --seeds 1-5",
        "shopdrill run --agent 'cmd:node agent.mjs' --sandbox --mount . --allow-host api.example.com --pass-env API_KEY",
        'shopdrill run --suite smoke --agent model:anthropic/claude-sonnet-4-5 --interface mcp',
        'shopdrill run shift/day --agent module:agent.mjs --mistakes-per-1000 5 --loss-per-1000 50 --spend-cap 500',
        'shopdrill run --config plan.yaml --run-id first --resume',
        'shopdrill run --from runs/first --failed --agent module:better.mjs',
        'shopdrill run --config plan.yaml --queue redis://queue.internal:6379',
      ),
    )
    .action(async (ids: string[], flags: RunFlags) => (await import('../run-plan.ts')).runPlan(ids, flags));
}
