import type { IncomingMail } from '../../server/store/office/incoming-mail.ts';
import type { Admin } from './admin.ts';
import { type Letter, toCsv, type World } from './world.ts';

type Cells = readonly (string | number)[];

/** A mail with a CSV file attached. `rows` leaves out the header. */
export interface Sheet<Line = Cells> extends Letter {
  rows: Cells[];
  /** What the rows were made from. */
  lines: readonly Line[];
}

/** Delivers a mail with one CSV file, whose first line is its header. */
export function mailSheet(
  world: World,
  mail: Pick<IncomingMail, 'from' | 'subject' | 'body'>,
  file: string,
  table: Cells[],
): Sheet {
  const rows = table.slice(1);
  return { ...world.mail({ ...mail, attachments: { [file]: toCsv(table) } }), facts: [mail.body], rows, lines: rows };
}

/** Returns the way to mail one sender's CSV files, which all have the same columns. */
export const sheetsFrom =
  <Line>(world: World, from: IncomingMail['from'], columns: Cells, cellsOf: (line: Line) => Cells) =>
  (subject: string, body: string, file: string, lines: readonly Line[]): Sheet<Line> => ({
    ...mailSheet(world, { from, subject, body }, file, [columns, ...lines.map(cellsOf)]),
    lines,
  });

/** Opens each mail, and fails unless it shows its text and any attached rows. */
export async function readSheets(admin: Admin, mails: readonly (Letter & { rows?: Cells[] })[]): Promise<void> {
  for (const { subject, facts, rows = [] } of mails) {
    await admin.readMail(subject, ...facts);
    for (const cells of rows) await admin.seeRow(...cells);
  }
}
