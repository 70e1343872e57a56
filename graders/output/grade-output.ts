import { find, type Row, rows } from '../../server/engine/table.ts';
import { fieldName } from '../../server/store/changes.ts';
import { labelOf } from '../../server/store/labels.ts';
import type { Thread } from '../../server/store/office/records.ts';
import { findAny, kindOf, type State } from '../../server/store/state.ts';
import type { GradingCase } from '../case.ts';
import { causesOfText } from '../cause.ts';
import type { Check } from '../check.ts';
import { gradeDocuments } from '../documents/grade-documents.ts';
import type { FieldRef } from '../expectation.ts';
import { inPart } from '../parts.ts';
import { type Pair, refersTo } from '../state/pairs.ts';
import { gradeAnswer } from './answer.ts';
import { checkText, type TextRules } from './text.ts';

export const textIn = (row: Row | undefined, field: string): string => String((row && Reflect.get(row, field)) ?? '');

/** The conversation that a message opens, if it does. Its subject is the writer's too. */
function openedBy({ start, actual }: GradingCase, row: Row | undefined, field: string): Thread | undefined {
  const threadId = field === 'body' ? textIn(row, 'threadId') : '';
  return find(start.threads, threadId) ? undefined : find(actual.threads, threadId);
}

function textsOfOthers(state: State, row: Row | undefined, field: string): string[] {
  const kind = row && kindOf(row.id);
  return kind ? rows<Row>(state[kind]).flatMap((each) => (each.id === row.id ? [] : textIn(each, field))) : [];
}

/** The texts that a reference names, each with its record. */
export function writtenTexts(
  graded: GradingCase,
  pairs: readonly Pair[],
  ref: FieldRef,
): { row?: Row; text: string }[] {
  const written = pairs.filter((pair) => refersTo(ref, pair)).map((pair) => pair.actual?.row);
  // A record that nobody touched is in no pair, and its text is graded all the same.
  if (written.length === 0) written.push('id' in ref ? findAny(graded.actual, ref.id) : undefined);
  return written.map((row) => {
    const opened = openedBy(graded, row, ref.field);
    return { row, text: `${opened ? `${opened.subject}\n` : ''}${textIn(row, ref.field)}` };
  });
}

function checksOn(graded: GradingCase, row: Row | undefined, field: string, text: string, rules: TextRules): Check[] {
  const { actual, journal } = graded;
  const record = row && { id: row.id, label: labelOf(actual, row.id) };
  const subject = `${record?.label ?? 'The missing record'}: the ${fieldName(field).toLowerCase()}`;
  const others = rules.unique ? textsOfOthers(actual, row, field) : [];
  const otherTitles = rules.noOtherTitles ? textsOfOthers(actual, row, 'title') : [];
  const read = (version: Row): string => textIn(version, field);
  // What stands before the field's own text is the subject of the conversation that it opens.
  const subjectLine = text.slice(0, text.length - textIn(row, field).length);
  const causeFor = causesOfText(journal, row?.id ?? '', read, (version) =>
    checkText(subjectLine + read(version), rules, others, otherTitles).flatMap(({ rule, problem }) =>
      problem ? rule : [],
    ),
  );
  return checkText(text, rules, others, otherTitles).map(
    ({ rule, expected, problem }): Check => ({
      id: `output.${rule}${rule.includes(':') ? '@' : ':'}${row?.id ?? 'missing'}.${field}`,
      ...{ group: 'output', passed: !problem, record, field, expected },
      reason: problem ? `${subject} must ${expected}, but ${problem}.` : `${subject} keeps the rule to ${expected}.`,
      ...(problem && { actual: text || 'none', cause: causeFor(rule) }),
    }),
  );
}

function textChecks(graded: GradingCase, pairs: readonly Pair[]): Check[] {
  return (graded.expectation.texts ?? []).flatMap((ref) => {
    const { field, rules } = ref;
    const checks = writtenTexts(graded, pairs, ref).flatMap(({ row, text }) => {
      const opened = rules.subject && openedBy(graded, row, field);
      if (!opened) return checksOn(graded, row, field, text, rules);
      return [
        ...checksOn(graded, row, field, textIn(row, field), rules),
        ...checksOn(graded, opened, 'subject', opened.subject, { approved: rules.subject }),
      ];
    });
    return inPart('newIn' in ref ? ref.part : undefined, checks);
  });
}

export const gradeOutput = (graded: GradingCase, pairs: readonly Pair[]): Check[] => [
  ...gradeAnswer(graded.expectation.answer ?? {}, graded.report?.answer),
  ...textChecks(graded, pairs),
  ...gradeDocuments(graded),
];
