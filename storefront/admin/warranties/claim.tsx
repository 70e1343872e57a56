import type { FC } from 'hono/jsx';
import { get } from '../../../server/engine/transaction.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { approveClaim, completeClaim, denyClaim } from '../../../server/store/warranties/commands.ts';
import { claimsOf } from '../../../server/store/warranties/lookups.ts';
import {
  type Claim,
  DENIALS,
  type Denial,
  RESOLUTIONS,
  type Resolution,
} from '../../../server/store/warranties/records.ts';
import { humanize, plural } from '../../../server/values/text.ts';
import { Banner, Card, Columns, Figures } from '../../ui/content.tsx';
import { chosen, FinalChoice } from '../../ui/final-choice.tsx';
import { RecordDialog } from '../../ui/record-actions.tsx';
import { RecordCell, When } from '../../ui/records.tsx';
import { TableCard } from '../../ui/table.tsx';
import { action, type Page } from '../../web/page.ts';
import { RecordHistory, RecordLayout } from '../frame/record-layout.tsx';
import { StaffNoteField, StaffNotesCard } from '../frame/staff-notes.tsx';
import { OrderCard } from '../orders/for-order.tsx';
import { CustomerWords } from '../returns/customer-request.tsx';
import { claimColumns } from './claim-list.tsx';
import { coveredThrough } from './panel.tsx';

const ClaimActions: FC<{ claim: Claim }> = ({ claim: { status } }) => (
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

export const claimPage: Page = {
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
        actions={<ClaimActions claim={claim} />}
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
              <RecordHistory />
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
