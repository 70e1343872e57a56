import type { Child } from 'hono/jsx';
import { slotOf } from '../../server/engine/table.ts';
import { Status } from './content.tsx';
import { TextField } from './fields.tsx';
import { RecordLink, When } from './records.tsx';
import type { Column } from './table.tsx';

/** A column of text, which a list can sort by. */
export const textColumn = <T,>(label: string, read: (row: T) => string): Column<T> => ({
  label,
  cell: read,
  sortBy: read,
});

/** A column of numbers, which a list can sort by. */
export const figureColumn = <T,>(
  label: string,
  read: (row: T) => number,
  format: (value: number) => string = String,
): Column<T> => ({
  label,
  numeric: true,
  cell: (row) => format(read(row)),
  sortBy: read,
});

/** Each row's own name, linked to its page. Unless told otherwise, it sorts in the order that the records were made. */
export const linkColumn = <T extends { id: string }>(
  label: string,
  sortBy: (row: T) => string | number = ({ id }) => slotOf(id),
): Column<T> => ({ label, cell: ({ id }) => <RecordLink id={id} />, sortBy });

/** The day on which each record was made. Records of the same second keep their order. */
export const createdColumn = (label: string): Column<{ id: string; createdAt: string }> => ({
  label,
  cell: ({ createdAt }) => <When at={createdAt} dateOnly />,
  sortBy: ({ id, createdAt }) => `${createdAt} ${slotOf(id)}`,
});

/** For a page that shows some of a list's columns in another way. */
export const without = <T,>(columns: readonly Column<T>[], ...labels: string[]): Column<T>[] =>
  columns.filter(({ label }) => !labels.includes(label));

export const STATUS_COLUMN: Column<{ status: string }> = {
  label: 'Status',
  cell: ({ status }) => <Status of={status} />,
};

/** A cell's text with a second, quieter line under it. */
export const withDetail = (text: Child, detail: Child): Child => [text, <div class="subdued">{detail}</div>];

/** A field on each row for a count of units, which `PostedForm.units` reads. `title` tells the rows' fields apart. */
export const unitsColumn = <T,>(label: string, name: (row: T) => string, title: (row: T) => string): Column<T> => ({
  label,
  cell: (row) => <TextField name={name(row)} label={`${label}: ${title(row)}`} placeholder="0" hideLabel />,
});
