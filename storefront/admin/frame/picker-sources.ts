import { Refusal } from '../../../server/engine/refusal.ts';
import type { Row } from '../../../server/engine/table.ts';
import { searchProducts, searchVariants } from '../../../server/store/catalog/queries.ts';
import { searchCustomers } from '../../../server/store/customers/queries.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { searchFiles } from '../../../server/store/office/queries.ts';
import { kindOf, type State } from '../../../server/store/state.ts';
import { compareText } from '../../../server/values/text.ts';
import type { PickerSource } from '../../ui/picker.tsx';
import type { AdminArea } from '../../web/admin-area.ts';
import { imageOf, mediaPath } from '../../web/links.ts';
import { relative } from '../../web/respond.tsx';
import type { Visit } from '../../web/visit.ts';
import { nounOf, searchEverything } from './search.tsx';

const PICKER_ROWS = 40;

/** What an escalation can name, which is anything but another. */
const searchRecords: typeof searchEverything = (state, q, areas) =>
  searchEverything(state, q, areas).filter(({ id }) => kindOf(id) !== 'escalations');

/** The latest mail comes first, as that is what an escalation names most often. A policy is no evidence. */
function searchEvidence(state: State, q: string, areas: readonly AdminArea[]): Row[] {
  const found = searchRecords(state, q, areas).filter(({ id }) => kindOf(id) !== 'policies');
  const isThread = ({ id }: Row): boolean => kindOf(id) === 'threads';
  return [...found.filter(isThread).reverse(), ...found.filter((row) => !isThread(row))];
}

const SOURCES: Record<PickerSource, typeof searchEverything> = {
  products: (state, q) => searchProducts(state, { q }).sort((a, b) => compareText(a.title, b.title)),
  variants: (state, q) => searchVariants(state, { q }),
  customers: (state, q) => searchCustomers(state, { q }).sort((a, b) => compareText(a.name, b.name)),
  images: (state, q) => searchFiles(state, { q, type: 'image' }).reverse(),
  files: (state, q) => searchFiles(state, { q }).reverse(),
  records: searchRecords,
  evidence: searchEvidence,
};

/** What tells a record from others of the same name. */
const detailOf = (row: Row): unknown =>
  ['vendor', 'sku', 'email'].map((field) => Reflect.get(row, field)).find(Boolean) ?? '';

/** A record as a picker shows it. */
export function pickerItem({ state, id: source, path }: Visit, row: Row): object {
  const image = imageOf(state, row.id);
  const detail = ['records', 'evidence'].includes(source) ? nounOf(row) : detailOf(row);
  return { id: row.id, label: labelOf(state, row.id), detail, image: image && relative(path, mediaPath(image)) };
}

/** What a picker's dialog lists. */
export function lookUp(visit: Visit): { items: object[]; total: number } {
  const { areas, state, id: source, query } = visit;
  if (!Object.hasOwn(SOURCES, source)) throw new Refusal('NOT_FOUND', 'There is no such list.');
  const found = SOURCES[source as PickerSource](state, query.get('q') ?? '', areas);
  return { items: found.slice(0, PICKER_ROWS).map((row) => pickerItem(visit, row)), total: found.length };
}
