import type { FC } from 'hono/jsx';
import { Refusal } from '../../../server/engine/refusal.ts';
import { exportInventory, exportProducts } from '../../../server/store/sheets/queries.ts';
import { LinkButton } from '../../ui/content.tsx';
import { Icon } from '../../ui/icon.tsx';
import { Word } from '../../ui/look.tsx';
import { filterFrom, useVisit, type Visit } from '../../web/visit.ts';
import { IMPORT_PATH } from './uploads.ts';

export const EXPORT_PATH = '/admin/export/:id';

function fileFor(visit: Visit): { name: string; text: string } {
  // A ticked row is sent as its id and its version.
  const ids = visit.query
    .getAll('selected')
    .map((value) => value.split(':')[0])
    .join();
  if (visit.id === 'products')
    return exportProducts.run(visit.store, { ...filterFrom(visit, exportProducts.input), ids });
  if (visit.id === 'inventory')
    return exportInventory.run(visit.store, { ...filterFrom(visit, exportInventory.input), ids });
  throw new Refusal('NOT_FOUND', 'Only products and inventory can be exported.');
}

export function exportResponse(visit: Visit): Response {
  const { name, text } = fileFor(visit);
  return new Response(text, {
    headers: { 'Content-Type': 'text/csv; charset=utf-8', 'Content-Disposition': `attachment; filename="${name}"` },
  });
}

/** For the head of a list. The export holds the ticked rows, or with none what the list's search and filters find, on all of its pages. */
export const ImportAndExport: FC<{ of: 'products' | 'inventory' }> = ({ of }) => (
  <>
    <form action={EXPORT_PATH.replace(':id', of)} data-takes-selection>
      {[...useVisit().query].map(([name, value]) => (
        <input type="hidden" name={name} value={value} />
      ))}
      <button type="submit" class="button">
        <Icon name="download" />
        <Word>Export</Word>
      </button>
    </form>
    <LinkButton href={IMPORT_PATH} icon="upload">
      Import
    </LinkButton>
  </>
);
