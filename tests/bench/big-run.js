import { appendFileSync, cpSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const STORED = fileURLToPath(new URL('../fixtures/stored-run', import.meta.url));
const AREAS = ['catalog', 'inventory', 'orders', 'promotions', 'theme'];
const CASES = AREAS.flatMap((area) => [1, 2, 3, 4, 5].map((number) => `${area}/job-${number}`));
const EVIDENCE = ['case.json', 'journal.jsonl', 'diff.json'];

/** Each configuration, with the share of its attempts that are accepted. */
const SHARES = { careful: 0.85, hasty: 0.5 };

/**
 * Makes `folder` a run of `count` attempts, with no reports yet: 2 configurations, 25 cases, 2 variants, and a seed for
 * each 100 attempts. Records are copies of real ones, in which each failure has a reason of its own, and their evidence
 * is hard links. It returns the records, in the order of their numbers in the report.
 */
export function makeBigRun(folder, count) {
  const originals = join(folder, 'originals');
  cpSync(STORED, originals, { recursive: true });
  const manifest = JSON.parse(readFileSync(join(STORED, 'run.json'), 'utf8'));
  const real = readFileSync(join(STORED, 'results.jsonl'), 'utf8').trim().split('\n').map(JSON.parse);
  const { variants } = manifest.plan;
  const jobs = Object.keys(SHARES).flatMap((configuration) =>
    CASES.flatMap((caseId) => variants.map((variant) => ({ configuration, caseId, variant }))),
  );
  const seeds = Array.from({ length: Math.ceil(count / jobs.length) }, (_, index) => index + 1);
  const configurations = Object.keys(SHARES).map((name) => ({ name, agent: `cmd:./${name}` }));
  Object.assign(manifest.plan, { configurations, cases: CASES, seeds });
  manifest.variantsByCase = Object.fromEntries(CASES.map((id) => [id, variants]));
  writeFileSync(join(folder, 'run.json'), JSON.stringify(manifest));
  writeFileSync(join(folder, 'results.jsonl'), '');
  cpSync(join(STORED, 'starts'), join(folder, 'starts'), { recursive: true });

  const records = Array.from({ length: count }, (_, index) => {
    const job = jobs[index % jobs.length];
    const seed = seeds[Math.floor(index / jobs.length)];
    const ease = SHARES[job.configuration] + 0.2 - 0.1 * (CASES.indexOf(job.caseId) % 5);
    const accepted = (index * Math.SQRT2) % 1 < ease;
    const original = real.find((each) => each.variant === job.variant && each.acceptedBeforeCorrection === accepted);
    const reference = `attempts/${job.configuration}/${job.caseId}/${job.variant}-seed${seed}-repeat1`;
    mkdirSync(join(folder, reference), { recursive: true });
    for (const name of EVIDENCE)
      linkSync(join(originals, original.privateEvidenceReference, name), join(folder, reference, name));
    const checks = original.checks.map((check) =>
      check.passed ? check : { ...check, reason: `LOT${index + 1}-${check.reason}` },
    );
    const record = { ...original, ...job, seed, checks, privateEvidenceReference: reference };
    appendFileSync(join(folder, 'results.jsonl'), `${JSON.stringify(record)}\n`);
    return record;
  });
  rmSync(originals, { recursive: true });
  return records;
}
