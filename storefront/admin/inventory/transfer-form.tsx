import type { FC } from 'hono/jsx';
import { find } from '../../../server/engine/table.ts';
import { get } from '../../../server/engine/transaction.ts';
import { createTransfer, updateTransfer } from '../../../server/store/inventory/transfer-commands.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { Banner, Card } from '../../ui/content.tsx';
import { FieldRow, Select } from '../../ui/fields.tsx';
import { Form, SaveBar } from '../../ui/form.tsx';
import { LinesPicker } from '../../ui/picker.tsx';
import { action, createAction, type Page } from '../../web/page.ts';
import type { PostedForm } from '../../web/posted-form.ts';
import { useVisit } from '../../web/visit.ts';
import { FormLayout, Layout } from '../frame/layout.tsx';
import { StaffNoteField } from '../frame/staff-notes.tsx';
import { locationOptions } from './location-list.tsx';

interface Plan {
  originId?: string;
  destinationId?: string;
  lines: readonly { variantId: string; quantity: number }[];
}

const PlanCards: FC<Plan> = ({ originId, destinationId, lines }) => {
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

const planFrom = (form: PostedForm) => ({
  originId: form.text('originId'),
  destinationId: form.text('destinationId'),
  lines: form.lines('lines'),
  note: form.text('note'),
});

export const transferPath = (id: string): string => `/admin/transfers/${id}`;

export const newTransferPage: Page = {
  path: '/admin/transfers/new',
  View({ state, query }) {
    const level = find(state.inventory, query.get('level') ?? '');
    return (
      <FormLayout
        title="Create transfer"
        subtitle="Nothing moves until you send it."
        narrow
        action="create"
        saveLabel="Save draft"
      >
        <PlanCards originId={level?.locationId} lines={level ? [{ variantId: level.variantId, quantity: 1 }] : []} />
      </FormLayout>
    );
  },
  actions: { create: createAction(createTransfer, '/admin/transfers', planFrom) },
};

export const editTransferPage: Page = {
  path: '/admin/transfers/:id/edit',
  View({ state, id }) {
    const transfer = get(state, 'transfers', id);
    return (
      <Layout title={`Edit ${labelOf(state, id)}`} back={[labelOf(state, id), transferPath(id)]} narrow>
        {transfer.status === 'draft' ? (
          <Form action="save" version={transfer.version}>
            <PlanCards {...transfer} />
            <SaveBar label="Save draft" cancel={transferPath(id)} />
          </Form>
        ) : (
          <Banner tone="info">This transfer is no longer a draft, so it cannot be edited.</Banner>
        )}
      </Layout>
    );
  },
  actions: { save: action(updateTransfer, (form, { id }) => ({ id, ...planFrom(form) }), transferPath) },
};
