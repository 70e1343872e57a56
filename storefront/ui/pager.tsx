import type { FC } from 'hono/jsx';
import { here, useVisit } from '../web/visit.ts';
import { Icon } from './icon.tsx';
import { Word } from './look.tsx';

interface Position {
  page: number;
  pages: number;
  size: number;
  total: number;
}

/** The rows of the page that the address asks for, or of the nearest one that there is. */
export function pageOf<T>(rows: readonly T[], query: URLSearchParams, size: number): Position & { shown: T[] } {
  const pages = Math.ceil(rows.length / size);
  const page = Math.max(1, Math.min(Math.trunc(Number(query.get('page'))) || 1, pages));
  return { page, pages, size, total: rows.length, shown: rows.slice((page - 1) * size, page * size) };
}

const figure = (count: number): string => count.toLocaleString('en-US');

export const Pager: FC<Position> = ({ page, pages, size, total }) => {
  const visit = useVisit();
  const to = (target: number): string => here(visit, { page: String(target) });
  return (
    <nav class="pager" aria-label="Pages">
      <span class="subdued">
        {figure((page - 1) * size + 1)}–{figure(Math.min(page * size, total))} of {figure(total)}
      </span>
      {page > 1 && (
        <a class="button" href={to(page - 1)}>
          <Icon name="chevron-left" />
          <Word>Previous</Word>
        </a>
      )}
      {page < pages && (
        <a class="button" href={to(page + 1)}>
          <Word>Next</Word>
          <Icon name="chevron-right" />
        </a>
      )}
    </nav>
  );
};
