import { type Field, isField, isTable, type Template } from '../../../graders/documents/template.ts';
import type { CellRule, Value } from '../../../graders/documents/values.ts';
import { blankTemplate, filledTemplate } from '../../../scenarios/kit/documents.ts';
import { rightTables, withCells, wrongTables } from './tables.ts';
import {
  differs,
  respelled,
  SENTENCE,
  type Version,
  type Versions,
  withDecimalComma,
  wrongValues,
} from './versions.ts';

type Named = [name: string, template: Template];

function wrongFields(template: Template, field: Field, at: number): Named[] {
  const versions = wrongValues(field.value, field).map(
    ([how, value]): Named => [`with the ${field.name} ${how}`, template.with(at, { ...field, value })],
  );
  const next = template[at + 1];
  if (next && isField(next) && differs(next.value, field.value, field)) {
    const swapped = template.toSpliced(at, 2, { ...field, value: next.value }, { ...next, value: field.value });
    versions.push([`with the ${field.name} and the ${next.name} swapped`, swapped]);
  }
  return [...versions, [`without the ${field.name}`, template.toSpliced(at, 1)]];
}

const wrongTemplates = (template: Template): Named[] =>
  template.flatMap((part, at): Named[] => {
    if (isField(part)) return wrongFields(template, part, at);
    if (isTable(part)) return wrongTables(part).map(([name, table]) => [name, template.with(at, table)]);
    if (!/\p{L}/u.test(part)) return [[`with a sentence as part ${at + 1}`, template.with(at, SENTENCE)]];
    return [
      [`without "${part}"`, template.toSpliced(at, 1)],
      [`denying "${part}"`, template.with(at, `Not: ${part}`)],
    ];
  });

export function templateVersions(template: Template): Versions {
  const text = filledTemplate(template);
  const asFile = ([name, each]: Named): Version => [name, filledTemplate(each)];
  const withValues = (write: (value: Value, rule: CellRule) => Value): Template =>
    template.map((part) => {
      if (isField(part)) return { ...part, value: write(part.value, part) };
      return isTable(part) ? withCells(part, write) : part;
    });
  const right: Named[] = [
    ['from the bottom up', template.toReversed()],
    ['with decimal commas', withValues(withDecimalComma)],
    ['with its values spelled otherwise', withValues(respelled)],
    ...template.flatMap((part, at) =>
      isTable(part) ? rightTables(part).map(([name, table]): Named => [name, template.with(at, table)]) : [],
    ),
  ];
  return {
    right: [
      ...right.map(asFile),
      ['in capitals', text.toUpperCase()],
      [
        'in UTF-16, with wider spacing',
        Buffer.from(`\ufeff${text.replaceAll(': ', ' :\t').replaceAll('\n', '  \r\n\r\n')}`, 'utf16le'),
      ],
    ],
    wrong: [
      ...wrongTemplates(template).map(asFile),
      ['not filled in', blankTemplate(template)],
      ['with a sentence at its end', `${text}${SENTENCE}`],
      ['with a field of its own', `Terms of sale: none\n${text}`],
    ],
  };
}
