import { randomBytes, scryptSync } from 'node:crypto';
import { canonicalJson } from '../../server/engine/hash.ts';
import { shorten } from '../../server/values/text.ts';
import type { Configuration, Plan } from '../input/plan.ts';
import { siftSettings, siftSpec } from '../secrets/harmless.ts';
import { Redactor, type Secret } from '../secrets/redactor.ts';
import { UsageError } from '../system/errors.ts';
import { lineOf } from '../system/shell.ts';

const FIELDS = ['agent', 'settings'] as const;
type Field = (typeof FIELDS)[number];

/** A configuration or a judge. Where a run keeps less than it was given, a fingerprint tells whether it has changed. */
type AgentOrJudge = Partial<Pick<Configuration, Field>> & { fingerprints?: Partial<Record<Field, string>> };

const MARK = /\[redacted(?: [^\]]{1,200})?\]/;

const agentsAndJudgeOf = ({ configurations, judge }: Plan): [path: string, given: AgentOrJudge][] => [
  ...configurations.map((each, index): [string, AgentOrJudge] => [`configurations.${index}`, each]),
  ...(judge ? [['judge', judge] as [string, AgentOrJudge]] : []),
];

function sift({ agent, settings }: AgentOrJudge) {
  const isModel = agent?.startsWith('model:') ?? true;
  return {
    agent: agent === undefined ? undefined : siftSpec(agent),
    settings: settings && siftSettings(settings, isModel),
  };
}

export function redactorFor(plan: Plan, known?: readonly Secret[]): Redactor {
  const sifted = agentsAndJudgeOf(plan).flatMap(([, given]) => Object.values(sift(given)));
  const { cases, variants, configurations } = plan;
  const labels = configurations.map(({ name, modelVersion, toolVersions }) => [name, modelVersion, toolVersions]);
  return Redactor.of(
    sifted.flatMap((each) => each?.suspects ?? []),
    known,
  ).sparing(() => [cases, variants, labels, plan.judge?.model, sifted.map((each) => each?.kept)]);
}

/** Salted and slow, so that a run does not help to guess a password. */
const fingerprint = (value: unknown, salt = randomBytes(8).toString('hex')): string =>
  `${salt}:${scryptSync(canonicalJson(value ?? null), salt, 16).toString('hex')}`;

/** A run without fingerprints has a mark in the place of each secret, and the rest as it was given. */
function fits(given: string, marked: string): boolean {
  const [first = '', ...rest] = marked.split(MARK);
  const last = rest.pop();
  if (last === undefined) return given === marked;
  let at = given.startsWith(first) ? first.length : -1;
  for (const part of rest) at = at < 0 || !given.includes(part, at) ? -1 : given.indexOf(part, at) + part.length;
  return at >= 0 && given.slice(at).endsWith(last);
}

function isSame(field: Field, given: AgentOrJudge, stored: AgentOrJudge): boolean {
  const print = stored.fingerprints?.[field];
  if (print) return fingerprint(given[field], print.split(':')[0]) === print;
  return fits(canonicalJson(given[field] ?? null), canonicalJson(stored[field] ?? null));
}

/** A spec that is `declared` keeps its name, versions and prices. A command line never becomes a name. */
export function configurationsFor(
  specs: readonly string[],
  declared: readonly Configuration[] = [],
  resumed: readonly Configuration[] = [],
): Configuration[] {
  const labels = specs.map((spec) => (lineOf(spec) === undefined ? shorten(siftSpec(spec).kept, 60) : 'cmd'));
  const copiesBefore = (all: readonly string[], index: number): number =>
    all.slice(0, index).filter((each) => each === all[index]).length;
  return specs.map((agent, index) => {
    const among = (all: readonly Configuration[]): Configuration | undefined =>
      all.filter((each) => isSame('agent', { agent }, each))[copiesBefore(specs, index)];
    const copy = copiesBefore(labels, index);
    const name = among(resumed)?.name ?? `${labels[index]}${copy > 0 ? ` (${copy + 1})` : ''}`;
    return { name, ...among(declared), agent };
  });
}

/** Whether the plan, as a run keeps it, is too little to resume from. */
export const lacks = (plan: Plan, field: Field): boolean =>
  agentsAndJudgeOf(plan).some(([, given]) => MARK.test(JSON.stringify(given[field] ?? null)));

function keep<T extends AgentOrJudge>(given: T, redactor: Redactor, stored?: AgentOrJudge): T {
  if (stored)
    return {
      ...redactor.data(given),
      agent: stored.agent,
      settings: stored.settings,
      fingerprints: stored.fingerprints,
    };
  const { agent, settings } = sift(given);
  const kept = redactor.data({ ...given, agent: agent?.kept, settings: settings?.kept });
  const prints = FIELDS.filter((field) => canonicalJson(kept[field] ?? null) !== canonicalJson(given[field] ?? null));
  if (prints.length === 0) return kept;
  return { ...kept, fingerprints: Object.fromEntries(prints.map((field) => [field, fingerprint(given[field])])) };
}

/** The plan as a run keeps and shows it, and the commands and settings that differ from those of the run to resume. */
export function planToStore(plan: Plan, redactor: Redactor, resumed?: Plan): { kept: Plan; changes: string[] } {
  const stored = new Map(resumed && agentsAndJudgeOf(resumed));
  const changes = agentsAndJudgeOf(plan).flatMap(([path, given]) => {
    const before = stored.get(path);
    const changed = before ? FIELDS.filter((field) => !isSame(field, given, before)) : [];
    return changed.map((field) => `${path}.${field} is not the same`);
  });
  if (resumed && FIELDS.some((field) => lacks(plan, field)))
    throw new UsageError(
      `The run keeps only part of its commands and settings. To resume, give the same ${lacks(plan, 'settings') ? '' : '--agent or '}--config again.`,
    );
  const configurations = plan.configurations.map((each, index) =>
    keep(each, redactor, stored.get(`configurations.${index}`)),
  );
  const judge = plan.judge && keep(plan.judge, redactor, stored.get('judge'));
  return { kept: { ...plan, configurations, ...(judge && { judge }) }, changes };
}
