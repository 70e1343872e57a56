import type { Child, FC } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { derived } from '../../server/engine/derived.ts';
import { compareText } from '../../server/values/text.ts';
import { here, useVisit } from '../web/visit.ts';
import { Empty } from './content.tsx';
import type { Filter } from './filters.ts';
import { Icon } from './icon.tsx';
import { Word } from './look.tsx';
import { Pager, pageOf } from './pager.tsx';
import { type Column, type Selection, type Sort, Table } from './table.tsx';

const PAGE_SIZE = 25;

const Tabs: FC<Filter> = ({ name, label, options }) => {
  const visit = useVisit();
  const current = options.find(([value]) => value === visit.query.get(name)) ?? options[0];
  return (
    <nav class="tabs" aria-label={label}>
      {options.map((option) => (
        <a
          href={here(visit, { [name]: option[0] || null, page: null })}
          aria-current={option === current ? 'true' : undefined}
        >
          {option[1]}
        </a>
      ))}
    </nav>
  );
};

/** A drop-down list that sends its form as soon as it changes. */
export const FilterList: FC<Filter> = ({ name, label, options }) => (
  <select name={name} aria-label={label} data-submit-on-change>
    {options.map(([value, text]) => (
      <option value={value} selected={value === useVisit().query.get(name)}>
        {text}
      </option>
    ))}
  </select>
);

const FilterBar: FC<{ search: string; filters: readonly Filter[]; keep: string[] }> = ({ search, filters, keep }) => {
  const visit = useVisit();
  const { query, path } = visit;
  const names = ['q', ...filters.map((filter) => filter.name)];
  return (
    <form class="filter-bar" action={path} aria-label="Filters">
      {keep.map((name) => query.has(name) && <input type="hidden" name={name} value={query.get(name) ?? ''} />)}
      <div class="search-box">
        <Icon name="search" />
        <input
          type="search"
          name="q"
          value={query.get('q') ?? ''}
          placeholder={search}
          aria-label={search}
          autocomplete="off"
        />
      </div>
      {filters.map((filter) => (
        <FilterList {...filter} />
      ))}
      <button type="submit" class="button">
        <Word>Search</Word>
      </button>
      {names.some((name) => query.get(name)) && (
        <a class="button plain" href={here(visit, Object.fromEntries([...names, 'page'].map((name) => [name, null])))}>
          <Word>Clear</Word>
        </a>
      )}
    </form>
  );
};

function sorted<T>(rows: readonly T[], columns: readonly Column<T>[], { label, descending }: Sort): readonly T[] {
  const sortBy = columns.find((column) => column.label === label)?.sortBy;
  if (!sortBy) return rows;
  const ascending = rows
    .map((row) => ({ row, key: sortBy(row) }))
    .sort(({ key: a }, { key: b }) =>
      typeof a === 'number' && typeof b === 'number' ? a - b : compareText(`${a}`, `${b}`),
    )
    .map(({ row }) => row);
  return descending ? ascending.reverse() : ascending;
}

export interface ListProps<T> {
  /** The rows' plural name, such as `products`. */
  noun: string;
  /** Already filtered. A function must depend on the state and the address alone, and is not called again for them. */
  rows: readonly T[] | (() => readonly T[]);
  columns: readonly Column<NoInfer<T>>[];
  /** The label of the column to sort by at first, with a leading `-` for descending. */
  sort?: string;
  /** The search box's prompt. Without it there is no filter bar. */
  search?: string;
  tabs?: Filter;
  filters?: readonly Filter[];
  /** Query parameters that narrow the list but have no control, and that a search must not drop. */
  keep?: readonly string[];
  selection?: Selection<T>;
  bulkActions?: Child;
}

/** A searchable, sortable, paged table. The address holds all of its settings. */
export function List<T>(props: ListProps<T>): JSX.Element {
  const { noun, columns, search, tabs, filters = [], keep = [], selection } = props;
  const visit = useVisit();
  const { query } = visit;
  const order = query.get('sort') ?? props.sort ?? '';
  const sort = { label: order.replace(/^-/, ''), descending: order.startsWith('-') };
  const { rows: given } = props;
  const rows =
    typeof given === 'function'
      ? derived(visit.state, `${noun} ${here(visit, { page: null })}`, () => sorted(given(), columns, sort))
      : sorted(given, columns, sort);
  const { shown, ...position } = pageOf(rows, query, PAGE_SIZE);
  return (
    <div class="card list">
      {tabs && <Tabs {...tabs} />}
      {search && <FilterBar search={search} filters={filters} keep={['sort', ...keep, ...(tabs ? [tabs.name] : [])]} />}
      {rows.length === 0 ? (
        <Empty icon="search-x" title={`No ${noun} found`}>
          {search && <p>Try other words, or clear the filters.</p>}
        </Empty>
      ) : (
        <>
          <Table label={noun} rows={shown} columns={columns} sort={sort} selection={selection} />
          <Pager {...position} />
        </>
      )}
      {selection && (
        <section class="bulk-bar" aria-label="Bulk actions">
          <strong data-selection-count aria-live="polite" />
          {props.bulkActions}
        </section>
      )}
    </div>
  );
}
