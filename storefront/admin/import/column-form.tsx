import type { FC } from 'hono/jsx';
import { type ColumnNames, splitNaming } from '../../../server/store/sheets/column-names.ts';
import { columnsIn } from '../../../server/store/sheets/grid.ts';
import { namesIn } from '../../../server/store/sheets/layouts.ts';
import { SHEET_FORMATS, type SheetFormat } from '../../../server/store/sheets/sheet.ts';
import { bytesOf, type ImportSource } from '../../../server/store/sheets/source.ts';
import { shorten } from '../../../server/values/text.ts';
import { type Option, Select } from '../../ui/fields.tsx';
import { SubmitRow } from '../../ui/form.tsx';
import { TableCard } from '../../ui/table.tsx';
import { useVisit } from '../../web/visit.ts';

/** How many columns the form lists, and the longest name that one may have. */
const MOST = 200;

const GROUPS: Readonly<Record<SheetFormat, string>> = {
  'shopify-products': 'Products',
  'shopify-inventory': 'Inventory',
  woocommerce: 'WooCommerce',
};

/** What the form below has put in the address. */
export function namedColumns(query: URLSearchParams): ColumnNames | undefined {
  const namings = [...query].filter(([name]) => /^column\d+$/.test(name)).map(([, value]) => splitNaming(value));
  const chosen = namings.filter((each) => each !== undefined);
  return chosen.length > 0 ? Object.fromEntries(chosen) : undefined;
}

const choicesFor = (own: string): Option[] => [
  ['', 'What its name says'],
  [`${own}=`, 'Leave it out'],
  ...SHEET_FORMATS.flatMap((format) =>
    namesIn(format).map((name): Option => [`${own}=${name}`, `${GROUPS[format]}: ${name}`]),
  ),
];

/** Lets a person say what each of a file's columns holds. It only leads to another preview. */
export const ColumnForm: FC<{ source: ImportSource }> = ({ source }) => {
  const { state, path, query } = useVisit();
  const columns = columnsIn(bytesOf(state, source))
    .map((column, at) => ({ ...column, field: `column${at}` }))
    .filter(({ name }) => name && name.length <= MOST)
    .slice(0, MOST);
  return (
    <form class="stack" action={path} aria-label="Name the columns">
      {['file', 'upload', 'location'].map(
        (name) => query.has(name) && <input type="hidden" name={name} value={query.get(name) ?? ''} />,
      )}
      <TableCard
        title="Name the columns"
        hint="Say what each column holds, with names from one layout. A new product needs a title and a price."
        rows={columns}
        ordered
        columns={[
          { label: 'Column', cell: ({ name }) => name },
          { label: 'First value', cell: ({ example }) => <span class="subdued">{shorten(example, 60)}</span> },
          {
            label: 'Read as',
            cell: ({ name, field }) => (
              <Select
                name={field}
                label={`Read ${name} as`}
                verbatim
                hideLabel
                options={choicesFor(name)}
                value={query.get(field)}
              />
            ),
          },
        ]}
      />
      <SubmitRow label="Preview import" />
    </form>
  );
};
