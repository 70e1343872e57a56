import { join } from 'node:path';
import type { VariantName } from '../../scenarios/kit/define.ts';
import { given } from '../../server/engine/transaction.ts';
import type { InterfaceName, McpTools } from '../../server/episodes/episodes.ts';
import type { LayoutChoice } from '../../server/episodes/layouts.ts';
import { plural } from '../../server/values/text.ts';
import type { TraceLevel } from '../browser/session.ts';
import { reachesCap } from '../episodes/costs.ts';
import { type BrowserFlags, settleBrowser } from '../input/browser-settings.ts';
import type { Size } from '../input/display.ts';
import { type Plan, type PlanDraft, planDraft } from '../input/plan.ts';
import { readPlanFile } from '../input/plan-file.ts';
import { type SandboxFlags, settleSandbox } from '../input/sandbox-settings.ts';
import type { Seeds } from '../input/seeds.ts';
import type { Selection } from '../input/selection.ts';
import { MAX_SHIFTS, type SignOffDraft, type SignOffTerms, signOffDraft } from '../input/sign-off-terms.ts';
import { readAddress } from '../queue/address.ts';
import { resultsOfRun } from '../reports/results/results.ts';
import { describeCaps, describeTerms } from '../reports/results/sign-off-words.ts';
import { summarize } from '../reports/results/summary.ts';
import { SIGN_OFF_PAGE, writeReports } from '../reports/write.ts';
import { settlePlan } from '../runs/plan.ts';
import { onJobsOf } from '../runs/rerun.ts';
import { newRunFolder } from '../runs/run.ts';
import { cleanShiftsNeeded } from '../runs/sign-off.ts';
import { configurationsFor, lacks } from '../runs/stored-plan.ts';
import { isRun, openRun, spentOn } from '../runs/stored-run.ts';
import { UsageError } from '../system/errors.ts';
import { INVOCATION, shellWord } from '../system/shell.ts';
import { Progress } from './progress.ts';
import { afterRerun, sourceFrom } from './rerun.ts';
import { applyGate, applySignOff, resultsText } from './results.ts';
import { onInterrupt, printJson } from './terminal.ts';
import { executeWatched, type LiveFlags } from './watched-run.ts';

export interface RunFlags extends Selection, SandboxFlags, BrowserFlags, LiveFlags {
  scenarios?: string[];
  config?: string;
  from?: string;
  failed?: boolean;
  agent?: string[];
  variant?: VariantName[];
  seeds?: Seeds;
  layout?: LayoutChoice;
  repeats?: number;
  interface?: InterfaceName;
  mcpTools?: McpTools;
  timeout?: number;
  viewport?: Size;
  scale?: number;
  maxSteps?: number;
  maxCommands?: number;
  catalog?: string;
  column?: Record<string, string>;
  judge?: string;
  spendCap?: number;
  minAcceptance?: number;
  mistakesPer1000?: number;
  lossPer1000?: number;
  confidence?: number;
  shiftCapMistakes?: number;
  shiftCapUsd?: number;
  minShifts?: number;
  maxShifts?: number;
  limit?: number;
  concurrency?: number;
  threads?: number;
  queue?: string;
  stallTimeout?: number;
  outageTimeout?: number;
  runId?: string;
  out: string;
  resume?: boolean;
  trace: TraceLevel;
  headed?: boolean;
  json?: boolean;
}

function signOffFrom(flags: RunFlags, base?: SignOffDraft): SignOffDraft | undefined {
  const { mistakesPer1000, confidence, shiftCapMistakes, minShifts, maxShifts } = flags;
  const stated = given({
    ...{ mistakesPer1000, confidence, shiftCapMistakes, minShifts, maxShifts },
    ...{ lossPer1000USD: flags.lossPer1000, shiftCapUSD: flags.shiftCapUsd },
  });
  if (Object.keys(stated).length === 0) return base;
  const [issue] = signOffDraft.safeParse(stated).error?.issues ?? [];
  if (issue) throw new UsageError(`The sign-off's ${issue.path.join('.')} is not valid. ${issue.message}`);
  return { ...base, ...stated };
}

/** Said before anything is spent. */
function outlookOf(terms: SignOffTerms): string {
  const needed = cleanShiftsNeeded([], terms);
  const count = needed === null ? `more than ${plural(MAX_SHIFTS, 'shift')}` : `about ${plural(needed, 'shift')}`;
  const limit =
    (needed ?? Number.POSITIVE_INFINITY) > terms.maxShifts ? `, but this run stops at ${terms.maxShifts}` : '';
  return `Sign-off for ${describeTerms(terms)}. No shift may pass ${describeCaps(terms)}.\nAn agent that never errs needs ${count}${limit}.`;
}

function baseFrom(ids: string[], flags: RunFlags, source?: Plan, resumed?: Plan): PlanDraft {
  const written = flags.config ? readPlanFile(flags.config) : undefined;
  const listed = source ?? (resumed?.jobs && !written?.jobs ? resumed : undefined);
  const base = (written && listed ? onJobsOf(listed, written) : written) ?? source ?? resumed ?? planDraft.parse({});
  if (base.jobs && (ids.length > 0 || flags.suite || flags.slice || flags.split || flags.variant || flags.seeds))
    throw new UsageError(
      `${source ? '--from gives' : 'The plan lists'} the jobs, so leave out scenario ids, --suite, --slice, --split, --variant and --seeds.`,
    );
  return base;
}

function planFrom(ids: string[], flags: RunFlags, folder: string, source?: Plan): Plan {
  const resumed = flags.resume ? openRun(folder).plan : undefined;
  const base = baseFrom(ids, flags, source, resumed);
  if (flags.mcpTools && (flags.interface ?? base.interface) !== 'mcp')
    throw new UsageError('--mcp-tools needs --interface mcp.');
  const configurations = flags.agent
    ? configurationsFor(flags.agent, base.configurations, resumed?.configurations)
    : base.configurations;
  // A rule for configurations that --agent has replaced goes with them.
  const { configurations: ruled, ...rule } = base.acceptance;
  const stillRuled = flags.agent ? ruled?.filter((name) => configurations?.some((each) => each.name === name)) : ruled;
  const acceptance = stillRuled?.length === 0 ? {} : { ...rule, ...given({ configurations: stillRuled }) };
  return settlePlan(
    {
      ...base,
      ...((ids.length > 0 || flags.suite) && { cases: ids, suite: flags.suite }),
      ...given({ configurations, slice: flags.slice, split: flags.split, spendCapUSD: flags.spendCap }),
      ...given({ scenarios: flags.scenarios, catalog: flags.catalog, columns: flags.column }),
      ...given({ viewport: flags.viewport, scale: flags.scale, layout: flags.layout }),
      ...given({ mcpTools: flags.mcpTools }),
      ...given({ sandbox: settleSandbox(flags, base.sandbox), browser: settleBrowser(flags, base.browser) }),
      ...(flags.judge && { judge: planDraft.shape.judge.parse({ ...base.judge, model: flags.judge }) }),
      variants: flags.variant ?? base.variants,
      seeds: flags.seeds ?? base.seeds,
      repeats: flags.repeats ?? base.repeats,
      interface: flags.interface ?? base.interface,
      budgets: {
        ...base.budgets,
        ...given({ timeoutSeconds: flags.timeout, maxSteps: flags.maxSteps, maxCommands: flags.maxCommands }),
      },
      signOff: signOffFrom(flags, base.signOff),
      acceptance: { ...acceptance, ...given({ minShare: flags.minAcceptance }) },
    },
    resumed,
  );
}

function folderFor({ out, runId, resume }: RunFlags): string {
  if (runId !== undefined) return join(out, runId);
  if (resume && isRun(out)) return out;
  if (resume)
    throw new UsageError(`--resume needs the run to continue: its name in ${out} as --run-id, or its folder as --out.`);
  return newRunFolder(out);
}

export async function runPlan(ids: string[], flags: RunFlags): Promise<void> {
  const folder = folderFor(flags);
  const source = sourceFrom(flags);
  if (source?.plan.jobs?.length === 0) return flags.json ? printJson(summarize([])) : undefined;
  const plan = planFrom(ids, flags, folder, source?.plan);
  if (source && (lacks(plan, 'agent') || lacks(plan, 'settings')))
    throw new UsageError(
      `${flags.from} keeps only part of its commands and settings, as they may hold secrets. Name the agent with ${lacks(plan, 'settings') ? '' : '--agent or '}--config.`,
    );
  if (plan.seedsDrawn) console.error(`Random seeds: ${plan.seeds.join()}`);
  if (plan.signOff) console.error(outlookOf(plan.signOff));
  const interrupt = onInterrupt('Stopping. The running attempts are being recorded.');
  const run = await executeWatched(plan, { ...flags, folder, interrupt, progress: new Progress(!!plan.signOff) });
  const results = resultsOfRun(run);
  await writeReports(results, folder);

  const { summary } = results;
  const queue = flags.queue === undefined ? '' : ` --queue ${shellWord(readAddress(flags.queue).shown)}`;
  const config =
    flags.config && (lacks(run.plan, 'agent') || lacks(run.plan, 'settings'))
      ? ` --config ${shellWord(flags.config)}`
      : '';
  const agent = flags.agent && (config || lacks(run.plan, 'agent')) ? '  # and the same --agent' : '';
  const next = [
    `Evidence  ${folder}`,
    `Report    ${join(folder, 'report.html')}`,
    ...(summary.signOff ? [`Sign-off  ${join(folder, SIGN_OFF_PAGE)}`] : []),
    `Traces    ${INVOCATION} trace ${shellWord(folder)}`,
    ...(source ? afterRerun(source, run) : []),
    ...(summary.incomplete && !reachesCap(spentOn(run), plan)
      ? [`Resume    ${INVOCATION} run --resume --out ${shellWord(folder)}${queue}${config}${agent}`]
      : []),
  ].join('\n');
  if (flags.json) {
    console.error(next);
    printJson(summary);
  } else console.log(`\n${resultsText(results, 'headline')}\n\n${next}`);
  applyGate(summary, plan.acceptance);
  applySignOff(summary, flags.json ? console.error : console.log);
  if (summary.outsideFaults.length > 0 && !summary.signOff) process.exitCode = 1;
  if (interrupt.aborted) process.exitCode = 130;
}
