import type { Child, FC, PropsWithChildren } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { columnsInOrder } from '../../server/episodes/layouts.ts';
import { labelOf } from '../../server/store/labels.ts';
import { notesOn, type StaffNote, textOfNotes } from '../../server/store/office/staff-notes.ts';
import { shorten } from '../../server/values/text.ts';
import { here, useVisit } from '../web/visit.ts';
import { Card } from './content.tsx';
import { Icon } from './icon.tsx';
import { useLook, Word } from './look.tsx';

export interface Column<T> {
  label: string;
  /** The label is a record's text, which no layout may reword. */
  verbatim?: boolean;
  cell(row: T): Child;
  /** Right-aligned, for figures. */
  numeric?: boolean;
  /** What a list sorts by when this column's heading is clicked. */
  sortBy?(row: T): string | number;
  /** For the first column: the staff notes that it marks, if they are not the row's own. */
  notes?(row: T): readonly StaffNote[];
}

export interface Sort {
  label: string;
  descending: boolean;
}

/** Tick boxes on the rows, for bulk actions. */
export interface Selection<T> {
  /** `id:version`, or undefined for a row that cannot be ticked. */
  value(row: T): string | undefined;
  label(row: T): string;
}

/** Each row that is a record can be ticked, under that record's name. */
export const byVersion = (): Selection<{ id: string; version: number }> => ({
  value: ({ id, version }) => `${id}:${version}`,
  label: ({ id }) => labelOf(useVisit().state, id),
});

const Tick: FC<{ value: string; label: string }> = ({ value, label }) => {
  // A ticked row keeps the version that it was ticked at, so that mending a refused form cannot skip a conflict.
  const ticked = useVisit()
    .rejection?.form.all('selected')
    .find((each) => each.split(':')[0] === value.split(':')[0]);
  return (
    <input
      type="checkbox"
      name="selected"
      value={ticked ?? value}
      checked={ticked !== undefined}
      aria-label={`Select ${label}`}
    />
  );
};

function tickOf<T>(selection: Selection<T>, row: T): Child {
  const value = selection.value(row);
  return value && <Tick value={value} label={selection.label(row)} />;
}

/** The mark has no text, so that the cell still reads as the record's name. */
function firstCell<T>({ cell, notes }: Column<T>, row: T): Child {
  const marked = notes?.(row) ?? notesOn(Object(row));
  if (marked.length === 0) return cell(row);
  return (
    <div class="noted">
      <div>{cell(row)}</div>
      <span role="img" aria-label="Has a staff note" title={shorten(textOfNotes(marked), 300)}>
        <Icon name="sticky-note" />
      </span>
    </div>
  );
}

const SortLink: FC<PropsWithChildren<{ label: string; sort: Sort }>> = ({ label, sort, children }) => {
  const active = sort.label === label;
  return (
    <a href={here(useVisit(), { sort: active && !sort.descending ? `-${label}` : label, page: null })}>
      {children}
      <Icon name={active ? (sort.descending ? 'arrow-down' : 'arrow-up') : 'chevrons-up-down'} />
    </a>
  );
};

const Heading: FC<Pick<Column<unknown>, 'label' | 'verbatim'>> = ({ label, verbatim }) => (
  <>{verbatim ? label : <Word>{label}</Word>}</>
);

interface TableProps<T> {
  label: string;
  rows: readonly T[];
  columns: readonly Column<NoInfer<T>>[];
  empty?: string;
  sort?: Sort;
  selection?: Selection<T>;
  /** The order of the columns means something, so every layout keeps it. */
  ordered?: boolean;
}

export function Table<T>(props: TableProps<T>): JSX.Element {
  const { label, rows, sort, selection } = props;
  const look = useLook();
  const order = props.ordered ? 'written' : look.order;
  const columns = columnsInOrder(order, props.columns);
  if (rows.length === 0) return <p class="no-rows">{props.empty}</p>;
  const direction = sort?.descending ? 'descending' : 'ascending';
  return (
    <div class="table-frame">
      <table aria-label={label} data-order={order === 'written' ? undefined : order}>
        <thead>
          <tr>
            {selection && (
              <th scope="col" class="tick">
                <input type="checkbox" aria-label="Select all on this page" data-select-all />
              </th>
            )}
            {columns.map((column) => (
              <th
                scope="col"
                class={column.numeric ? 'numeric' : undefined}
                aria-sort={sort?.label === column.label ? direction : undefined}
              >
                {sort && column.sortBy ? (
                  <SortLink label={column.label} sort={sort}>
                    <Heading {...column} />
                  </SortLink>
                ) : (
                  <Heading {...column} />
                )}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr>
              {selection && <td class="tick">{tickOf(selection, row)}</td>}
              {columns.map((column, at) => (
                <td class={column.numeric ? 'numeric' : undefined}>
                  {at === 0 ? firstCell(column, row) : column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface TableCardProps<T> extends Omit<TableProps<T>, 'label'> {
  title?: string;
  label?: string;
  hint?: Child;
  actions?: Child;
  /** Under the table, such as a pager. */
  foot?: Child;
}

/** A table that fills a card. Without a label of its own, it goes by the card's title. */
export function TableCard<T>(props: TableCardProps<T>): JSX.Element {
  const { title, hint, actions, foot, label = title ?? '', ...table } = props;
  return (
    <Card title={title} hint={hint} actions={actions} flush>
      <Table label={label} {...table} />
      {foot}
    </Card>
  );
}
