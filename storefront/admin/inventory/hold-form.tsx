import type { FC } from 'hono/jsx';
import { DEFAULT_HOLD_DAYS } from '../../../server/store/inventory/hold-commands.ts';
import { availableIn, type Hold, type Level } from '../../../server/store/inventory/records.ts';
import { todayIn } from '../../../server/store/state.ts';
import { addDays } from '../../../server/values/time.ts';
import { FieldRow, TextField } from '../../ui/fields.tsx';
import type { PostedForm } from '../../web/posted-form.ts';
import { useVisit } from '../../web/visit.ts';
import { StaffNoteField } from '../frame/staff-notes.tsx';

export const HoldFields: FC<{ level: Level; hold?: Hold }> = ({ level, hold }) => (
  <>
    <TextField
      name="reference"
      label="Reference"
      value={hold?.reference}
      hint="Such as the number of a quote. Only staff see this."
    />
    <FieldRow>
      <TextField name="quantity" label="Units" value={hold?.quantity} hint={`${availableIn(level)} available.`} />
      <TextField
        name="expiresOn"
        label="Last day"
        value={hold?.expiresOn ?? addDays(todayIn(useVisit().state), DEFAULT_HOLD_DAYS)}
        placeholder="YYYY-MM-DD"
        hint="It expires when this day ends."
      />
    </FieldRow>
    <StaffNoteField label="Note (optional)" />
  </>
);

export const holdFrom = (form: PostedForm) => ({
  reference: form.text('reference'),
  quantity: form.integer('quantity'),
  expiresOn: form.date('expiresOn'),
  note: form.text('note'),
});
