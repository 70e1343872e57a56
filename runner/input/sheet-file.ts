import { Refusal } from '../../server/engine/refusal.ts';
import type { ColumnNames } from '../../server/store/sheets/column-names.ts';
import { MAX_SHEET_MEGABYTES } from '../../server/store/sheets/grid.ts';
import { LayoutRefusal } from '../../server/store/sheets/layouts.ts';
import { readSheet } from '../../server/store/sheets/read-sheet.ts';
import { describeNote, type Sheet } from '../../server/store/sheets/sheet.ts';
import { plural } from '../../server/values/text.ts';
import { UsageError } from '../system/errors.ts';
import { readUserFile } from './text-file.ts';

const ERRORS_SHOWN = 20;
const NAMING = ' Say what a column is with --column, as in --column "Item=Title" --column "Retail=Price".';

/** A merchant's product or inventory file, with its bytes. One with any error is refused, with the first of them. */
export function readSheetFile(path: string, columns?: ColumnNames): { sheet: Sheet; bytes: Buffer } {
  const bytes = readUserFile(path, MAX_SHEET_MEGABYTES);
  let sheet: Sheet;
  try {
    sheet = readSheet(bytes, columns);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new UsageError(`${path}: ${error.message}${error instanceof LayoutRefusal ? NAMING : ''}`);
  }
  const { errors } = sheet;
  if (errors.length === 0) return { sheet, bytes };
  const lines = errors.slice(0, ERRORS_SHOWN).map(describeNote);
  if (errors.length > ERRORS_SHOWN) lines.push(`and ${errors.length - ERRORS_SHOWN} more`);
  throw new UsageError([`${path} has ${plural(errors.length, 'error')}:`, ...lines].join('\n  '));
}
