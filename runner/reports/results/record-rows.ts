import { findHeader, isTotals, parseCsv, SEPARATORS } from '../../../server/values/csv.ts';
import { firstLine, UsageError } from '../../system/errors.ts';

/** One record's fields, by names in lower case without punctuation. */
export interface RawRow {
  /** Such as `line 7`. */
  where: string;
  format: 'csv' | 'json';
  fields: Map<string, unknown>;
  /** The file is separated by semicolons, as it is where a comma marks decimals. */
  commaDecimals?: boolean;
}

export const plainName = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, '');

/** How far down a header is looked for. */
const HEADER_WITHIN = 30;

const LIST_NAMES = ['records', 'results', 'attempts', 'runs'];

function rowOf(value: unknown, where: string): RawRow {
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    throw new UsageError(`${where} is not a JSON object.`);
  return {
    where,
    format: 'json',
    fields: new Map(Object.entries(value).map(([name, each]) => [plainName(name), each])),
  };
}

function jsonRows(text: string): RawRow[] {
  let whole: unknown;
  try {
    whole = JSON.parse(text);
  } catch (error) {
    if (!/^\s*\{.*\}\s*$/.test(text.trimStart().split('\n', 1)[0] ?? ''))
      throw new UsageError(`it is not valid JSON: ${firstLine(error)}`);
    return text.split('\n').flatMap((line, index) => {
      try {
        return line.trim() === '' ? [] : rowOf(JSON.parse(line), `line ${index + 1}`);
      } catch (problem) {
        throw problem instanceof UsageError
          ? problem
          : new UsageError(`line ${index + 1} is not valid JSON: ${firstLine(problem)}`);
      }
    });
  }
  const list = [whole, ...LIST_NAMES.map((name) => (whole as Record<string, unknown>)[name])].find(Array.isArray) ?? [
    whole,
  ];
  return list.map((each, index) => rowOf(each, `record ${index + 1}`));
}

/** The header is the first line that names a known column, which also tells the separator. Lines above it are a title. */
function csvRows(text: string, isKnown: (name: string) => boolean): RawRow[] {
  const lines = text.split('\n');
  // Lines are cut and not parsed, since a title may open a quotation mark and never close it.
  const top = lines.slice(0, HEADER_WITHIN);
  const readings = SEPARATORS.map((separator) => ({ separator, rows: top.map((line) => line.split(separator)) }));
  const header = findHeader(readings, (cells) => cells.map(plainName).filter(isKnown).length);
  if (!header?.score)
    throw new UsageError('no line names the columns of a run record, such as caseId and acceptedBeforeCorrection.');
  let table: { record: string[]; info: { lines: number } }[];
  try {
    const withoutTitle = '\n'.repeat(header.index) + lines.slice(header.index).join('\n');
    table = parseCsv(withoutTitle, header.separator, { info: true, ltrim: true, rtrim: true });
  } catch (error) {
    throw new UsageError(`it is not valid CSV: ${firstLine(error)}`);
  }
  const [names = [], ...rest] = table
    .filter(({ record }) => record.some(Boolean))
    .map(({ record, info }) => Object.assign(record, { line: info.lines }));
  const columns = names.map(plainName);
  const repeated = columns.find((name, index) => isKnown(name) && columns.indexOf(name) !== index);
  if (repeated) throw new UsageError(`two columns are called ${repeated}.`);
  return rest
    .filter((cells) => cells.map(plainName).join() !== columns.join())
    .map((cells) => {
      if (cells.slice(columns.length).some(Boolean))
        throw new UsageError(
          `line ${cells.line} has more cells than the header. Put quotes around a value that holds "${header.separator}".`,
        );
      if (isTotals(cells)) throw new UsageError(`line ${cells.line} is a row of totals, not an attempt. Remove it.`);
      // A leading apostrophe only keeps a spreadsheet from reading the cell as a formula.
      return {
        where: `line ${cells.line}`,
        format: 'csv',
        commaDecimals: header.separator === ';',
        fields: new Map(columns.map((name, index) => [name, cells[index]?.replace(/^'/, '')])),
      };
    });
}

/** The rows of a JSON, JSON Lines or CSV file, whatever its name says. */
export const rowsIn = (text: string, isKnown: (name: string) => boolean): RawRow[] =>
  /^\s*[[{]/.test(text) ? jsonRows(text) : csvRows(text, isKnown);
