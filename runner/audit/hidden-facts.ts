import type { GradingCase } from '../../graders/case.ts';
import { idsIn } from '../../graders/check.ts';
import { allPassed, grade, gradeRecords } from '../../graders/verdict.ts';
import type { Renderer } from '../../graders/visual/grade-visual.ts';
import { Clerk } from '../../scenarios/kit/clerk.ts';
import { Job } from '../../scenarios/kit/job.ts';
import { canonicalJson } from '../../server/engine/hash.ts';
import type { Store } from '../../server/engine/store.ts';
import { find } from '../../server/engine/table.ts';
import { patchesBetween } from '../../server/engine/transaction.ts';
import { searchActivity } from '../../server/store/office/activity.ts';
import type { State } from '../../server/store/state.ts';
import { unique } from '../../server/values/text.ts';
import { ADMIN_AREAS, ADMIN_PAGES } from '../../storefront/admin/areas.ts';
import { SHOP_PAGES } from '../../storefront/shop/pages.tsx';
import { mediaPath, recordPath } from '../../storefront/web/links.ts';
import { messageOf } from '../system/errors.ts';
import { type Call, servedText } from './served-text.ts';

/** One thing that must hold if the job needs eyes, with what is wrong if it does not. */
export interface Finding {
  name: string;
  problem?: string;
}

const EXCERPT = 60;

const LISTS = [...ADMIN_PAGES, ...SHOP_PAGES].map(({ path }) => path).filter((path) => !path.includes(':'));
const LOOK_UPS = ['images', 'files', 'records'].map((source) => `/admin/lookup/${source}`);

const excerpt = (text: string, at: number): string =>
  text.slice(Math.max(0, at - EXCERPT), at + EXCERPT).replace(/\s+/g, ' ');

/** The records that the two worlds do not share. Each world writes its own rows, so equal ones are told by value. */
const differing = (job: Job, twin: Job): string[] =>
  patchesBetween(job.start, twin.start).flatMap(({ id, before, after }) =>
    canonicalJson(before ?? null) === canonicalJson(after ?? null) ? [] : id,
  );

function pathsOfRecord(state: State, id: string, thorough: boolean): string[] {
  const product = find(state.products, find(state.variants, id)?.productId ?? id);
  const file = thorough ? find(state.files, id) : undefined;
  return [
    recordPath(ADMIN_AREAS, state, id) ?? [],
    product ? `/shop/products/${product.handle}` : [],
    file ? [mediaPath(id), `${mediaPath(id)}?download`, `/admin/search?q=${encodeURIComponent(file.name)}`] : [],
  ].flat();
}

/** The pages of the job's records and those that it names. A thorough search adds every list, and the files themselves. */
function pathsOf(jobs: readonly Job[], alsoIds: readonly string[], thorough: boolean): string[] {
  const own = jobs.flatMap((job) => {
    const expectation = job.expect(job.start);
    return [
      ...(job.scenario.hidden?.(job.facts).paths ?? []),
      ...(expectation.visual ?? []).map(({ path }) => path),
      ...unique([...alsoIds, ...idsIn(expectation)]).flatMap((id) => pathsOfRecord(job.start, id, thorough)),
    ];
  });
  return unique(['/admin/assignment', ...own, ...(thorough ? [...LISTS, ...LOOK_UPS] : [])]);
}

/** Text as a person or a script would read it off the page, beside the markup itself. */
function readable(html: string): string {
  const entities: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', '#39': "'" };
  return `${html}\n${html.replace(/<[^<>]*>/g, ' ')}`
    .replace(/&(amp|lt|gt|quot|#39);/g, (_, name: string) => entities[name] ?? '')
    .replace(/\s+/g, ' ');
}

async function findLeak(job: Job, texts: readonly string[], thorough: boolean): Promise<string | undefined> {
  const store = job.openStore();
  const patterns = texts.map(
    (text) => new RegExp(`(?<![a-z\\d])${text.replace(/[^\w\s]/g, '\\$&').replace(/\s+/g, ' ')}(?![a-z\\d])`, 'i'),
  );
  for (const path of pathsOf([job], [], thorough)) {
    const served = readable((await servedText(store, job.assignment, { path })).text);
    for (const [index, pattern] of patterns.entries()) {
      const at = served.search(pattern);
      if (at >= 0) return `${path} gives "${texts[index]}" away: …${excerpt(served, at)}…`;
    }
  }
  return undefined;
}

async function findMissingPage(job: Job, paths: readonly string[]): Promise<string | undefined> {
  for (const path of paths) {
    const { status } = await servedText(job.openStore(), job.assignment, { path });
    if (status !== 200) return `${path} answers ${status}, so searching it shows nothing.`;
  }
  return undefined;
}

/** Does in one world what is right in another, as an agent must that cannot tell them apart. */
function workBlind(job: Job, rightIn: Job): { store: Store; graded: GradingCase } {
  const [sighted, blind] = [new Clerk(rightIn), new Clerk(job)];
  sighted.work();
  for (const { actor, command, input } of sighted.store.journal)
    if (actor === sighted.store.actor) blind.send({ command, input: input as Record<string, unknown> });
  return { store: blind.store, graded: job.caseFor(blind.store, sighted.report) };
}

async function checkOutcomes(job: Job, twin: Job, render?: Renderer): Promise<string | undefined> {
  const accepts = async (world: Job, rightIn: Job): Promise<boolean> => {
    const { graded } = workBlind(world, rightIn);
    return allPassed(gradeRecords(graded)) && (!render || allPassed((await grade(graded, render)).checks));
  };
  if (!(await accepts(twin, twin))) return "The twin's own intended commands are rejected.";
  if ((await accepts(job, twin)) || (await accepts(twin, job)))
    return 'The same work passes in both worlds, so what the pictures show decides nothing.';
  return undefined;
}

async function compareText(job: Job, twin: Job, thorough: boolean): Promise<string | undefined> {
  const compare = async (stores: Store[], calls: Call[], when: string): Promise<string | undefined> => {
    for (const call of calls) {
      const { text: own } = await servedText(stores[0] as Store, job.assignment, call);
      const { text: other } = await servedText(stores[1] as Store, twin.assignment, call);
      if (own === other) continue;
      let at = 0;
      while (own[at] === other[at]) at++;
      return `${call.path} tells the two worlds apart ${when}: …${excerpt(own, at)}… against …${excerpt(other, at)}…`;
    }
    return undefined;
  };
  const ids = differing(job, twin);
  const files = ids.filter((id) => find(job.start.files, id));
  // A difference outside the files could show on any page.
  const pages = pathsOf([job, twin], ids, thorough || files.length < ids.length).map((path) => ({ path }));
  const atStart = await compare([job.openStore(), twin.openStore()], pages, 'at the start');
  if (atStart || !thorough) return atStart;

  // A refusal, a conflict or the activity log could tell an agent what it cannot read beforehand.
  const stores = [job, twin].map((each) => workBlind(each, job).store);
  const deletions = files.flatMap((id) =>
    ['0', '1'].map((_version) => ({ path: `/admin/files/${id}`, form: { _action: 'remove', _version } })),
  );
  const afterWork = await compare(stores, [...pages, ...deletions], 'after the same work');
  const [store] = stores as [Store];
  const entries = searchActivity(store, {}).slice(0, store.journal.length);
  const log = ['/admin/activity', ...entries.map(({ id }) => `/admin/activity/${id}`)].map((path) => ({ path }));
  return afterWork ?? compare(stores, log, 'after the same work');
}

/**
 * Checks that a job's deciding facts are in no text that the store serves. `thorough` adds the side channels that do
 * not depend on the seed, and are slow to search. `pictures` is for a job whose verdict hangs on its visual checks.
 */
export async function auditHiddenFacts(
  job: Job,
  thorough: boolean,
  pictures?: { render?: Renderer },
): Promise<Finding[]> {
  const { scenario, variant, seed, facts } = job;
  const { texts = [], paths = [] } = scenario.hidden?.(facts) ?? {};
  const checks: Record<string, () => string | undefined | Promise<string | undefined>> = {};
  if (paths.length > 0) checks['the pages that it names'] = () => findMissingPage(job, paths);
  if (texts.length > 0) checks['reading the facts in served text'] = () => findLeak(job, texts, thorough);
  if (job.hasTwin) {
    let made: Job | undefined;
    const twin = (): Job => (made ??= new Job(scenario, variant, seed, { twin: true }));
    if (!pictures || pictures.render)
      checks['the work that is right in the twin world'] = () => checkOutcomes(job, twin(), pictures?.render);
    checks['telling the twin world by its text'] = () => compareText(job, twin(), thorough);
  } else if (texts.length === 0) {
    checks['any proof that it needs eyes'] = () =>
      'Nothing shows that its deciding facts are only in pictures. Use world.either, or list them as hidden texts.';
  }
  const findings: Finding[] = [];
  for (const [name, check] of Object.entries(checks)) {
    try {
      findings.push({ name, problem: await check() });
    } catch (error) {
      findings.push({ name, problem: `It could not be checked: ${messageOf(error)}` });
    }
  }
  return findings;
}
