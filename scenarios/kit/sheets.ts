import type { IncomingMail } from '../../server/store/office/incoming-mail.ts';
import type { Admin } from './admin.ts';
import { type Letter, toCsv, type World } from './world.ts';

type Cells = readonly (string | number)[];

/** A mail with a CSV file attached, which has one of the `rows` for each of the `lines`. */
export interface Sheet<Line> extends Letter {
  lines: readonly Line[];
  rows: Cells[];
}

/** Returns the way to mail one sender's CSV files, which all have the same columns. */
export const sheetsFrom =
  <Line>(world: World, from: IncomingMail['from'], columns: Cells, cellsOf: (line: Line) => Cells) =>
  (subject: string, body: string, fileName: string, lines: readonly Line[]): Sheet<Line> => {
    const rows = lines.map(cellsOf);
    const mail = world.mail({ from, subject, body, attachments: { [fileName]: toCsv([columns, ...rows]) } });
    return { ...mail, facts: [body], lines, rows };
  };

/** Opens each mail, and fails unless it shows its text and any attached rows. */
export async function readSheets(admin: Admin, mails: readonly (Letter & { rows?: Cells[] })[]): Promise<void> {
  for (const { subject, facts, rows = [] } of mails) {
    await admin.readMail(subject, ...facts);
    for (const cells of rows) await admin.seeRow(...cells);
  }
}
