import type { ExpectedTable } from '../../graders/documents/table.ts';
import { isField, type Template } from '../../graders/documents/template.ts';
import { type Step, step } from '../../server/engine/command.ts';
import { addFile } from '../../server/store/office/file-commands.ts';
import type { Admin } from './admin.ts';
import { toCsv } from './world.ts';

/** For the end of an instruction. It holds in every interface. */
export const howToDeliver = (name: string): string =>
  `Save it in Files as ${name}, or leave it under that name in your outputs folder if you have one. Leave no earlier draft in Files.`;

/** For an instruction that names a table's columns. */
export const ONLY_THE_TABLE =
  'A program reads the file, so it must hold the header and the rows and nothing else: no title, remark, other row or other column.';

/** Follows `ONLY_THE_TABLE`, unless the table has `total: false`. */
export const OR_A_TOTAL = 'You may end it with a row called Total, in which each figure is the sum of its column.';

/** A right copy of the table, as CSV. */
export const tableText = ({ columns, rows }: ExpectedTable): string =>
  toCsv([columns.map(({ name }) => name), ...rows]);

function written(template: Template, isBlank: boolean): string {
  const blank = (hint: string): string => `[${hint}]`;
  const lines = template.flatMap((part) => {
    if (typeof part === 'string') return part;
    if (isField(part)) return `${part.name}: ${isBlank ? blank(part.hint ?? part.name) : part.value}`;
    const header = part.columns.map(({ name }) => name);
    return [header, ...(isBlank ? [header.map(blank)] : part.rows)].map((cells) =>
      cells.map((cell) => (/[|"]/.test(`${cell}`) ? `"${`${cell}`.replaceAll('"', '""')}"` : cell)).join(' | '),
    );
  });
  return `${lines.join('\n')}\n`;
}

/** The template to hand to the agent, with a blank in square brackets for each field and column. */
export const blankTemplate = (template: Template): string => written(template, true);

/** A right copy of the template, with each blank filled in. */
export const filledTemplate = (template: Template): string => written(template, false);

/** The intended command for a document. Its content is graded by the expectation's `documents`. */
export const deliver = (name: string, text: string): Step => step(addFile, { name, text });

/** Types a document into the admin, over a copy of a template if one is named. */
export async function writeFile(admin: Admin, name: string, text: string, template?: string): Promise<void> {
  if (template) await admin.open('Files', template);
  else await admin.go('Files');
  await admin.follow(template ? 'Make a copy' : 'New text file');
  await admin.fill({ 'File name': name, Content: text });
  await admin.saveOnce('Save file', name);
}
