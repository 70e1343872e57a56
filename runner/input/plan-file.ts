import { parseDocument } from 'yaml';
import { firstLine, UsageError } from '../system/errors.ts';
import { type PlanDraft, planDraft } from './plan.ts';
import { readTextFile } from './text-file.ts';

/** Reads YAML, and so JSON too. An unknown field is an error, as a misspelt budget would otherwise be no budget. */
export function readPlanFile(path: string): PlanDraft {
  const text = readTextFile(path, 1);
  let given: unknown;
  try {
    const document = parseDocument(text, { merge: true });
    if (document.errors[0]) throw document.errors[0];
    given = document.toJS();
  } catch (error) {
    throw new UsageError(`${path} is not valid YAML or JSON: ${firstLine(error).replace(/:$/, '')}`);
  }
  const parsed = planDraft.safeParse(given);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map((issue) => `\n  ${issue.path.join('.') || 'the plan'}: ${issue.message}`);
  throw new UsageError(`${path} is not a valid plan.${problems.slice(0, 10).join('')}`);
}
