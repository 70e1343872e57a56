import type { Step } from '../../server/engine/command.ts';
import { differingIds, find } from '../../server/engine/table.ts';
import { addFile } from '../../server/store/office/file-commands.ts';
import { fileText } from '../../server/store/office/file-content.ts';
import type { StoredFile } from '../../server/store/office/records.ts';
import type { State } from '../../server/store/state.ts';
import { readingsOf } from '../../server/values/csv.ts';
import { fold, listOf, plural } from '../../server/values/text.ts';
import type { GradingCase } from '../case.ts';
import { causesOfText } from '../cause.ts';
import type { Check } from '../check.ts';
import type { Expectation } from '../expectation.ts';
import type { Finding } from '../output/text.ts';
import { quote } from './findings.ts';
import { checkStatements, type ExpectedStatements } from './statements.ts';
import { checkTable, type ExpectedTable } from './table.ts';
import { checkTemplate, type Template } from './template.ts';

/** A file that the job must add to the library, under the name that the instruction gives. */
export type ExpectedDocument = { name: string } & (
  | { table: ExpectedTable }
  | { template: Template }
  | ExpectedStatements
);

export const sameFileName = (a: string, b: string): boolean => fold(a) === fold(b);

/** Whether this is a new file that the job asks for. The diff leaves those to `gradeDocuments`. */
export function isDelivery({ documents = [] }: Expectation, start: State, state: State, id: string): boolean {
  const file = !find(start.files, id) && find(state.files, id);
  return !!file && documents.some(({ name }) => sameFileName(name, file.name));
}

export const delivers = ({ command, input }: Step, { name }: ExpectedDocument): boolean =>
  command === addFile.name && sameFileName(String(input.name), name);

/** The right copy that the job's own steps deliver. */
export const referenceText = ({ steps }: Expectation, document: ExpectedDocument): string =>
  String(steps.find((each) => delivers(each, document))?.input.text ?? '');

const newFiles = ({ start, actual }: GradingCase): StoredFile[] =>
  differingIds(start.files, actual.files).flatMap((id) => (!find(start.files, id) && find(actual.files, id)) || []);

/** The new files with this name, the last written first. */
const copiesOf = (graded: GradingCase, name: string): StoredFile[] =>
  newFiles(graded)
    .filter((file) => sameFileName(name, file.name))
    .sort((a, b) => b.updatedAt.localeCompare(a.updatedAt));

export const deliveredFile = (graded: GradingCase, name: string): StoredFile | undefined => copiesOf(graded, name)[0];

/** In a CSV file, the separator must not join two cells into one figure. */
function linesOf(name: string, text: string): string[] {
  const readings = /\.[ct]sv$/i.test(name) ? readingsOf(text) : [];
  const [fullest] = readings.sort((a, b) => b.rows.flat().length - a.rows.flat().length);
  return fullest?.rows.map((cells) => cells.join(' | ')) ?? text.split('\n');
}

/** Padding says nothing, however much of it there is. Enough is kept for columns to line up. */
const withoutPadding = (text: string): string =>
  text
    .replace(/[^\S\n]+/g, (spaces) => spaces.slice(0, 200))
    .split('\n')
    .filter((line, at, lines) => [line, lines[at - 1] ?? 'start'].some((each) => /[^\s,;]/.test(each)))
    .join('\n');

/** A file is too long to be right if it has more than these, and ten times as many as the right copy. */
const ALWAYS_READ: [unit: string, most: number, count: (text: string) => number][] = [
  ['character', 20_000, (text) => text.length],
  ['line', 500, (text) => text.split('\n').length],
];

/** `reference` is a right copy. The work is bounded by its length, whatever was delivered. */
export function checkDocument(written: string, document: ExpectedDocument, reference: string): Finding[] {
  const text = withoutPadding(written);
  // A right copy that is not given as text is taken to be as long as its rules.
  const right = reference || JSON.stringify(document, null, 1);
  for (const [unit, most, count] of ALWAYS_READ) {
    const longest = Math.max(most, 10 * count(right));
    if (count(text) <= longest) continue;
    const problem = `it has ${count(text).toLocaleString('en-US')}, starting ${quote(text)}`;
    return [{ rule: 'length', expected: `have at most ${plural(longest, unit)}`, problem }];
  }
  if ('table' in document) return checkTable(text, document.table, !/\.[ct]sv$/i.test(document.name));
  if ('template' in document) return checkTemplate(text, document.template);
  return checkStatements(linesOf(document.name, text), document, linesOf(document.name, reference));
}

function findingsOn(graded: GradingCase, document: ExpectedDocument, file: StoredFile | undefined): Finding[] {
  const text = file && fileText(file);
  if (text !== undefined) return checkDocument(text, document, referenceText(graded.expectation, document));
  const others = newFiles(graded).map(({ name }) => name);
  const absence = others.length > 0 ? `the only new files are ${listOf(others.slice(0, 5))}` : 'no file was delivered';
  return [{ rule: 'delivered', expected: 'be delivered as text', problem: file ? 'it is not a text file' : absence }];
}

function checksOn(
  graded: GradingCase,
  document: ExpectedDocument,
  file?: StoredFile,
  subject = document.name,
): Check[] {
  const causeFor = causesOfText(
    graded.journal,
    file?.id ?? '',
    (version) => fileText(version as StoredFile) ?? '',
    (version) =>
      findingsOn(graded, document, version as StoredFile).flatMap(({ rule, problem }) => (problem ? rule : [])),
  );
  return findingsOn(graded, document, file).map(({ rule, expected, problem }) => ({
    ...{ id: `output.file.${rule}@${document.name}`, group: 'output', passed: !problem, expected },
    reason: `${subject} ${problem ? `must ${expected}, but ${problem}` : `keeps the rule to ${expected}`}.`,
    ...(file && { record: { id: file.id, label: file.name } }),
    ...(problem && { actual: problem, cause: causeFor(rule) }),
  }));
}

/** Whoever opens the library may take any copy, so each must be right. The checks are those of the last that is not. */
export const gradeDocuments = (graded: GradingCase): Check[] =>
  (graded.expectation.documents ?? []).flatMap((document) => {
    const [last, ...earlier] = copiesOf(graded, document.name);
    const checks = checksOn(graded, document, last);
    if (checks.some(({ passed }) => !passed)) return checks;
    for (const copy of earlier) {
      const ofCopy = checksOn(graded, document, copy, `An earlier ${document.name} is still in Files. It`);
      if (ofCopy.some(({ passed }) => !passed)) return ofCopy;
    }
    return checks;
  });
