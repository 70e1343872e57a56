import type { Child, FC } from 'hono/jsx';
import { rows } from '../../../server/engine/table.ts';
import { get } from '../../../server/engine/transaction.ts';
import { variantsOf } from '../../../server/store/catalog/lookups.ts';
import { deleteVariant, updateVariant } from '../../../server/store/catalog/variant-commands.ts';
import { startStocking } from '../../../server/store/inventory/commands.ts';
import { levelAt } from '../../../server/store/inventory/lookups.ts';
import { availableIn, type Level, type Location, unavailableIn } from '../../../server/store/inventory/records.ts';
import { labelOf } from '../../../server/store/labels.ts';
import type { State } from '../../../server/store/state.ts';
import { type Option, Select, TextField } from '../../ui/fields.tsx';
import { DialogForm } from '../../ui/form.tsx';
import { DeleteButton } from '../../ui/record-actions.tsx';
import { RecordLink } from '../../ui/records.tsx';
import { type Column, TableCard } from '../../ui/table.tsx';
import { action, type Page, thisRecord } from '../../web/page.ts';
import { RecordForm, RecordLayout } from '../frame/record-layout.tsx';
import { OfferedBadge } from './variant-columns.tsx';
import { backTo, VariantFields, variantFieldsFrom } from './variant-form.tsx';

type Place = { location: Location; level?: Level };

const placesOf = (state: State, variantId: string): Place[] =>
  rows(state.locations).map((location) => ({ location, level: levelAt(state, variantId, location.id) }));

const StockCard: FC<{ places: Place[] }> = ({ places }) => {
  const figure = (label: string, read: (level: Level) => number): Column<Place> => ({
    label,
    numeric: true,
    cell: ({ level }) => (level ? read(level) : '–'),
  });
  const name = ({ location, level }: Place): Child =>
    level ? (
      <RecordLink id={level.id} label={location.name} />
    ) : (
      <span class="subdued">{location.name} (not stocked)</span>
    );
  return (
    <TableCard
      title="Stock"
      rows={places}
      columns={[
        { label: 'Location', cell: name },
        figure('Unavailable', unavailableIn),
        figure('Committed', (level) => level.committed),
        figure('Available', availableIn),
        figure('On hand', (level) => level.onHand),
        figure('Incoming', (level) => level.incoming),
      ]}
    />
  );
};

export const variantPage: Page = {
  path: '/admin/variants/:id',
  View({ areas, state, id }) {
    const variant = get(state, 'variants', id);
    const product = get(state, 'products', variant.productId);
    const places = placesOf(state, id);
    const unstocked = places.filter(({ level }) => !level).map(({ location }): Option => [location.id, location.name]);
    const title = labelOf(state, id);
    const leading = variant.tracked && unstocked.length > 0 && (
      <DialogForm
        action="stock"
        icon="warehouse"
        label="Stock at a location"
        title="Start stocking this variant"
        confirm="Start stocking"
      >
        <Select name="locationId" label="Location" options={unstocked} />
        <TextField name="onHand" label="Opening quantity" value={0} />
      </DialogForm>
    );
    const stock = variant.tracked && (
      <>
        <StockCard places={places} />
        {areas.map(({ panels }) => panels?.variant && <panels.variant variantId={id} />)}
      </>
    );
    const actions = variantsOf(state, product.id).length > 1 && <DeleteButton noun="variant" name={title} />;
    return (
      <RecordLayout
        title={title}
        badge={<OfferedBadge offered={variant.offered} />}
        back={backTo(product)}
        leadingActions={leading}
        actions={actions}
      >
        <RecordForm cancel={`/admin/products/${product.id}`}>
          <VariantFields product={product} variant={variant} stock={stock} />
        </RecordForm>
      </RecordLayout>
    );
  },
  actions: {
    save: action(updateVariant, (form, { state, id }) => ({
      id,
      ...variantFieldsFrom(form, get(state, 'products', get(state, 'variants', id).productId)),
    })),
    stock: action(startStocking, (form, { id }) => ({
      variantId: id,
      locationId: form.text('locationId'),
      onHand: form.integer('onHand'),
    })),
    remove: action(deleteVariant, thisRecord, () => '/admin/products'),
  },
};
