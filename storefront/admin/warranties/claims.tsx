import type { FC } from 'hono/jsx';
import { get } from '../../../server/engine/transaction.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { approveClaim, completeClaim, denyClaim, submitClaim } from '../../../server/store/warranties/commands.ts';
import { claimsOf } from '../../../server/store/warranties/lookups.ts';
import { claimFilter, searchClaims } from '../../../server/store/warranties/queries.ts';
import {
  CLAIM_STATUSES,
  type Claim,
  DENIALS,
  type Denial,
  RESOLUTIONS,
  type Resolution,
} from '../../../server/store/warranties/records.ts';
import { humanize, plural } from '../../../server/values/text.ts';
import { AddButton, Banner, Card, Columns, Figures } from '../../ui/content.tsx';
import { FieldRow, Select, TextArea, TextField } from '../../ui/fields.tsx';
import { statusTabs } from '../../ui/filters.ts';
import { SubmitRow } from '../../ui/form.tsx';
import { List } from '../../ui/list.tsx';
import { RecordDialog } from '../../ui/record-actions.tsx';
import { RecordCell, When } from '../../ui/records.tsx';
import { TableCard } from '../../ui/table.tsx';
import { action, createAction, type Page } from '../../web/page.ts';
import { filterFrom } from '../../web/visit.ts';
import { Layout, type Link } from '../frame/layout.tsx';
import { RecordHistory, RecordLayout } from '../frame/record-layout.tsx';
import { StaffNoteField, StaffNotesCard } from '../frame/staff-notes.tsx';
import {
  ChooseOrder,
  chosenOrder,
  DELIVERED_COLUMN,
  OrderCard,
  OrderFormLayout,
  orderAndCustomerColumns,
} from '../payments/order-parts.tsx';
import { CustomerWords, chosen, FilesField, FinalChoice } from '../returns/case-parts.tsx';
import { claimColumns, coveredThrough } from './panel.tsx';

const listPage: Page = {
  path: '/admin/claims',
  View: (visit) => (
    <Layout title="Warranty claims" actions={<AddButton href="/admin/claims/new">New claim</AddButton>}>
      <List
        noun="claims"
        search="Search by number, order, customer or item"
        sort="-Claim"
        rows={searchClaims(visit.state, filterFrom(visit, claimFilter))}
        tabs={statusTabs(CLAIM_STATUSES)}
        columns={claimColumns(visit.state).toSpliced(2, 0, ...orderAndCustomerColumns(visit.state))}
      />
    </Layout>
  ),
};

const newClaimPage: Page = {
  path: '/admin/claims/new',
  View(visit) {
    const order = chosenOrder(visit);
    const back: Link = ['Warranty claims', '/admin/claims'];
    if (!order)
      return (
        <ChooseOrder
          title="New warranty claim"
          hint="Cover starts on delivery."
          back={back}
          fits={({ deliveredAt }) => deliveredAt !== null}
          extra={DELIVERED_COLUMN}
        />
      );
    return (
      <OrderFormLayout title={`New warranty claim on #${order.number}`} back={back} order={order}>
        <Card>
          <FieldRow>
            <Select name="variantId" label="Item" options={order.lines.map((line) => [line.variantId, line.title])} />
            <TextField name="quantity" label="Units" value={1} />
          </FieldRow>
          <TextArea
            name="problem"
            label="Problem"
            hint="In the customer's own words. It goes on their claim, so add none of yours."
          />
          <FilesField value={[]} />
          <SubmitRow label="Submit claim" />
        </Card>
      </OrderFormLayout>
    );
  },
  actions: {
    create: createAction(submitClaim, '/admin/claims', (form, { query }) => ({
      orderId: query.get('order') ?? '',
      variantId: form.text('variantId'),
      quantity: form.integer('quantity'),
      problem: form.text('problem'),
      fileIds: form.all('fileIds'),
    })),
  },
};

const Decisions: FC<{ claim: Claim }> = ({ claim: { status } }) => (
  <>
    {status === 'submitted' && (
      <>
        <RecordDialog action="deny" look="danger" label="Deny" title="Deny this claim?" confirm="Deny claim">
          <FinalChoice name="reason" label="Reason" values={DENIALS} />
          <StaffNoteField label="Note (optional)" />
        </RecordDialog>
        <RecordDialog
          action="approve"
          look="primary"
          icon="check"
          label="Approve"
          title="Approve this claim?"
          confirm="Approve claim"
        >
          <p>No stock or money moves. Complete the claim once it is put right.</p>
          <StaffNoteField label="Note (optional)" />
        </RecordDialog>
      </>
    )}
    {status === 'approved' && (
      <RecordDialog
        action="complete"
        look="primary"
        icon="check"
        label="Complete"
        title="How was it put right?"
        confirm="Complete claim"
      >
        <p>This only closes the claim. Enter a replacement order or give a refund yourself.</p>
        <FinalChoice name="resolution" label="Resolution" values={RESOLUTIONS} />
        <StaffNoteField label="Note (optional)" />
      </RecordDialog>
    )}
  </>
);

const claimPage: Page = {
  path: '/admin/claims/:id',
  View({ state, id }) {
    const claim = get(state, 'claims', id);
    const { variantId, denial, resolution } = claim;
    const order = get(state, 'orders', claim.orderId);
    const others = claimsOf(state, order.id).filter((each) => each.id !== id);
    return (
      <RecordLayout
        title={`Claim ${labelOf(state, id)}`}
        status={claim.status}
        back={['Warranty claims', '/admin/claims']}
        actions={<Decisions claim={claim} />}
      >
        {denial && <Banner tone="neutral">Denied as {humanize(denial)}.</Banner>}
        {resolution && <Banner tone="neutral">Resolved with a {resolution}.</Banner>}
        <Figures
          items={[
            { label: 'Submitted', value: <When at={claim.createdAt} dateOnly /> },
            { label: 'Cover', value: plural(claim.months, 'month'), note: 'From the day of delivery' },
            { label: 'Covered through', value: coveredThrough(state, order, claim.months) },
          ]}
        />
        <Columns
          side={
            <>
              <OrderCard order={order} />
              <RecordHistory began={['Submitted', claim.createdAt]} />
            </>
          }
        >
          <Card title="Item">
            <RecordCell
              id={variantId}
              detail={`${plural(claim.quantity, 'unit')} · ${get(state, 'variants', variantId).sku}`}
            />
          </Card>
          <CustomerWords text={claim.problem} fileIds={claim.fileIds} />
          <StaffNotesCard on={claim} />
          {others.length > 0 && (
            <TableCard
              title="Other claims on this order"
              label="Other claims"
              rows={others}
              columns={claimColumns(state)}
            />
          )}
        </Columns>
      </RecordLayout>
    );
  },
  actions: {
    approve: action(approveClaim, (form, { id }) => ({ id, note: form.text('note') })),
    deny: action(denyClaim, (form, { id }) => ({
      id,
      reason: chosen<Denial>(form, 'reason'),
      note: form.text('note'),
    })),
    complete: action(completeClaim, (form, { id }) => ({
      id,
      resolution: chosen<Resolution>(form, 'resolution'),
      note: form.text('note'),
    })),
  },
};

export const claimPages: Page[] = [listPage, newClaimPage, claimPage];
