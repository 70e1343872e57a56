import type { FC } from 'hono/jsx';
import { labelOf } from '../../../server/store/labels.ts';
import { supplierItemFor } from '../../../server/store/purchasing/lookups.ts';
import { unique } from '../../../server/values/text.ts';
import { MoneyField } from '../../ui/fields.tsx';
import { useForm } from '../../ui/form.tsx';
import { LinesPicker } from '../../ui/picker.tsx';
import type { PostedForm } from '../../web/posted-form.ts';
import { useVisit } from '../../web/visit.ts';

const costField = (variantId: string): string => `cost-${variantId}.unitCost`;

/** New lines of a purchase order. Once the form comes back, a variant that the supplier does not list has a field for its cost. */
export const AddLines: FC<{ name: string; label: string; supplierId?: string }> = ({ supplierId, ...picker }) => {
  const { state } = useVisit();
  const sent = useForm().rejection?.form;
  const supplier = supplierId ?? sent?.text('supplierId');
  const unlisted = unique(sent?.all(picker.name) ?? []).filter(
    (id) => supplier && !supplierItemFor(state, supplier, id),
  );
  return (
    <>
      <LinesPicker
        {...picker}
        hint="Quantities are units, not cases. Each line starts at the cost on the supplier's items."
      />
      {unlisted.map((id) => (
        <MoneyField
          name={costField(id)}
          label={`Unit cost: ${labelOf(state, id)}`}
          hint="The supplier does not list it."
        />
      ))}
    </>
  );
};

export const addedLines = (form: PostedForm, name: string) =>
  form.lines(name).map((line) => {
    const unitCost = form.optional('amount', costField(line.variantId));
    return unitCost === null ? line : { ...line, unitCost };
  });
