import { rows } from '../../server/engine/table.ts';

function outsideAddresses(state, path) {
  const kind = /quotes/.test(path) ? 'freightRates' : /bookings/.test(path) ? 'freightBookings' : 'supplierSites';
  const shown = rows(state[kind]);
  return [shown[0], shown.at(-1)].filter(Boolean).map((row) => path.replace(':id', row.handle ?? row.id));
}

/** A page's addresses, with the first and the last record for a page that shows one. */
export function addressesOf(state, path, areas) {
  if (path === '/admin/variants/new') return `${path}?product=prod_1`;
  if (path === '/admin/bulk-edit') return `${path}?selected=prod_1`;
  if (/(payments|returns|claims)\/new$/.test(path)) return [path, `${path}?order=ord_2`];
  if (!path.includes(':id')) return path;
  if (path.startsWith('/admin/files/:id/'))
    return path.replace(':id', rows(state.files).find(({ content }) => content.type === 'text').id);
  const [, site, section] = path.split('/');
  if (site === 'sites') return outsideAddresses(state, path);
  if (section === 'activity') return path.replace(':id', 'act_1');
  const links = areas.flatMap((area) => Object.entries(area.links ?? {}));
  const [kind] = links.find(([, link]) => link === `/admin/${section}/:id`);
  const shown = rows(state[kind]).filter((row) => site === 'admin' || (row.status ?? 'active') === 'active');
  return [shown[0], shown.at(-1)]
    .filter(Boolean)
    .map((row) => path.replace(':id', site === 'shop' ? row.handle : row.id));
}
