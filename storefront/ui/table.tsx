import type { Child, FC, PropsWithChildren } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { columnsInOrder } from '../../server/episodes/layouts.ts';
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
}

export interface Sort {
  label: string;
  descending: boolean;
}

/** Tick boxes on the rows, for bulk actions. */
export interface Selection<T> {
  /** `id:version` */
  value(row: T): string;
  label(row: T): string;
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
  const ticked = useVisit().rejection?.form.all('selected') ?? [];
  // A ticked row keeps the version that it was ticked at, so that mending a refused form cannot skip a conflict.
  const tickOf = (value: string): string | undefined =>
    ticked.find((each) => each.split(':')[0] === value.split(':')[0]);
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
              {selection && (
                <td class="tick">
                  <input
                    type="checkbox"
                    name="selected"
                    value={tickOf(selection.value(row)) ?? selection.value(row)}
                    checked={tickOf(selection.value(row)) !== undefined}
                    aria-label={`Select ${selection.label(row)}`}
                  />
                </td>
              )}
              {columns.map((column) => (
                <td class={column.numeric ? 'numeric' : undefined}>{column.cell(row)}</td>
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
}

/** A table that fills a card. Without a label of its own, it goes by the card's title. */
export function TableCard<T>({ title, hint, actions, label = title ?? '', ...table }: TableCardProps<T>): JSX.Element {
  return (
    <Card title={title} hint={hint} actions={actions} flush>
      <Table label={label} {...table} />
    </Card>
  );
}
