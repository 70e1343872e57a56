import type { Child, FC } from 'hono/jsx';
import type { z } from 'zod';
import type { State } from '../../../server/store/state.ts';
import { AddButton } from '../../ui/content.tsx';
import type { Filter } from '../../ui/filters.ts';
import { List, type ListProps } from '../../ui/list.tsx';
import type { Column } from '../../ui/table.tsx';
import type { Page } from '../../web/page.ts';
import { filterFrom, type Visit } from '../../web/visit.ts';
import { Layout, type LayoutProps } from './layout.tsx';

interface ListPage<T, S extends z.ZodObject>
  extends Omit<ListProps<NoInfer<T>>, 'noun' | 'rows' | 'filters' | 'columns'>,
    Pick<Page, 'path' | 'actions'>,
    Pick<LayoutProps, 'title' | 'subtitle' | 'back'> {
  buttons?: Child;
  /** The label of a last button, which leads to the page `new` under this one. */
  add?: string;
  /** What the rows are called, if not the title. */
  noun?: string;
  /** The store's own search, and the schema that reads its filter from the address. */
  find(state: State, filter: z.output<NoInfer<S>>): readonly T[];
  filter: S;
  filters?(state: State): readonly Filter[];
  columns(state: State): readonly Column<NoInfer<T>>[];
}

/** A page that is one list of the store's records. */
export function listPage<T, S extends z.ZodObject>(page: ListPage<T, S>): Page {
  const { path, title, buttons, add, find, filter } = page;
  const actions = add ? [buttons, <AddButton href={`${path}/new`}>{add}</AddButton>] : buttons;
  const View: FC<Visit> = (visit) => (
    <Layout title={title} subtitle={page.subtitle} back={page.back} actions={actions}>
      <List
        {...page}
        noun={page.noun ?? title.toLowerCase()}
        rows={() => find(visit.state, filterFrom(visit, filter))}
        filters={page.filters?.(visit.state)}
        columns={page.columns(visit.state)}
      />
    </Layout>
  );
  return { path, title, View, actions: page.actions };
}
