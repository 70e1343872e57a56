import type { FC } from 'hono/jsx';
import { Card } from '../../ui/content.tsx';
import { FieldRow, Select } from '../../ui/fields.tsx';
import { LinesPicker } from '../../ui/picker.tsx';
import type { PostedForm } from '../../web/posted-form.ts';
import { useVisit } from '../../web/visit.ts';
import { StaffNoteField } from '../frame/staff-notes.tsx';
import { locationOptions } from './level-list.tsx';

interface Plan {
  originId?: string;
  destinationId?: string;
  lines: readonly { variantId: string; quantity: number }[];
}

export const PlanCards: FC<Plan> = ({ originId, destinationId, lines }) => {
  const places = locationOptions(useVisit().state);
  const origin = originId ?? places[0]?.[0];
  return (
    <>
      <Card title="Route">
        <FieldRow>
          <Select name="originId" label="From" options={places} value={origin} />
          <Select
            name="destinationId"
            label="To"
            options={places}
            value={destinationId ?? places.find(([id]) => id !== origin)?.[0]}
          />
        </FieldRow>
        <StaffNoteField label="Note (optional)" />
      </Card>
      <Card title="Lines">
        <LinesPicker name="lines" label="Lines" hideLabel lines={lines} />
      </Card>
    </>
  );
};

export const planFrom = (form: PostedForm) => ({
  originId: form.text('originId'),
  destinationId: form.text('destinationId'),
  lines: form.lines('lines'),
  note: form.text('note'),
});
