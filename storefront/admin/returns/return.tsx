import type { FC } from 'hono/jsx';
import { get } from '../../../server/engine/transaction.ts';
import { labelOf } from '../../../server/store/labels.ts';
import {
  approveReturn,
  cancelReturn,
  completeReturn,
  receiveReturn,
  rejectReturn,
  shipReturn,
  updateReturn,
} from '../../../server/store/returns/commands.ts';
import { valuesOf } from '../../../server/store/returns/lookups.ts';
import {
  DISPOSITIONS,
  REJECTIONS,
  RETURN_LIFE_CYCLE,
  type Rejection,
  type Return,
  type ReturnStatus,
} from '../../../server/store/returns/records.ts';
import { formatMoney, sum } from '../../../server/values/money.ts';
import { humanize } from '../../../server/values/text.ts';
import { unitsColumn } from '../../ui/columns.tsx';
import { Banner, Card, Columns, FactsCard } from '../../ui/content.tsx';
import { chosen, FinalChoice } from '../../ui/final-choice.tsx';
import { Form, SubmitRow } from '../../ui/form.tsx';
import { RecordDialog } from '../../ui/record-actions.tsx';
import { When } from '../../ui/records.tsx';
import { Table, TableCard } from '../../ui/table.tsx';
import { action, type Page, thisRecord } from '../../web/page.ts';
import { useVisit } from '../../web/visit.ts';
import { variantColumn } from '../catalog/variant-columns.tsx';
import { RecordHistory, RecordLayout } from '../frame/record-layout.tsx';
import { StaffNoteField } from '../frame/staff-notes.tsx';
import { OrderCard } from '../orders/for-order.tsx';
import { PaymentsPanel } from '../payments/panel.tsx';
import { CustomerWords, FilesField } from './customer-request.tsx';

// biome-ignore format: one move to a line reads as a table
const PLAIN_MOVES: [to: ReturnStatus, action: string, label: string, confirm: string, effect: string][] = [
  ['cancelled', 'cancel', 'Cancel return', 'Call off return', 'The customer keeps the goods. That is final.'],
  ['approved', 'approve', 'Approve', 'Approve return', 'The customer may send the goods. No stock or money moves yet.'],
  ['in_transit', 'ship', 'Mark in transit', 'Save as in transit', 'The parcel is on its way to us.'],
  ['received', 'receive', 'Mark received', 'Save as received', 'The parcel is here. Stock moves only when you complete the return.'],
];

const CompleteDialog: FC<{ returned: Return }> = ({ returned: { lines } }) => {
  const { state } = useVisit();
  const title = ({ variantId }: { variantId: string }): string => labelOf(state, variantId);
  return (
    <RecordDialog
      action="complete"
      look="primary"
      icon="check"
      label="Complete"
      title="Complete this return"
      confirm="Complete return"
    >
      <p class="subdued">
        Say how many units go where. Restocked ones become available, quarantined ones go to quality control, and scrap
        stays out of stock. Nothing is refunded.
      </p>
      <Table
        label="Dispositions"
        rows={lines}
        columns={[
          { label: 'Item', cell: (line) => `${line.quantity} × ${title(line)}` },
          ...DISPOSITIONS.map((each) => unitsColumn(humanize(each), (line) => `${each}.${line.variantId}`, title)),
        ]}
      />
      <StaffNoteField label="Note (optional)" />
    </RecordDialog>
  );
};

const ReturnActions: FC<{ returned: Return }> = ({ returned }) => {
  const { status } = returned;
  const next = RETURN_LIFE_CYCLE[status];
  return (
    <>
      {next.includes('rejected') && (
        <RecordDialog action="reject" look="danger" label="Reject" title="Reject this request?" confirm="Reject return">
          <FinalChoice name="reason" label="Reason" values={REJECTIONS} />
          <StaffNoteField label="Note (optional)" />
        </RecordDialog>
      )}
      {PLAIN_MOVES.filter(([to]) => next.includes(to)).map(([to, name, label, confirm, effect]) => (
        <RecordDialog
          action={name}
          look={to === 'cancelled' ? undefined : 'primary'}
          label={label}
          title={`Mark this return as ${humanize(to).toLowerCase()}?`}
          confirm={confirm}
        >
          <p>{effect}</p>
        </RecordDialog>
      ))}
      {next.includes('completed') && <CompleteDialog returned={returned} />}
    </>
  );
};

const Items: FC<{ returned: Return }> = ({ returned }) => {
  const { state } = useVisit();
  const values = valuesOf(state, returned);
  return (
    <TableCard
      title="Items"
      hint={`The customer paid ${formatMoney(sum(values))} for these, after discounts and with tax.`}
      actions={returned.status === 'completed' && <a href={`/admin/ledger?recordId=${returned.id}`}>Stock movements</a>}
      rows={returned.lines.map((line, index) => ({ ...line, value: values[index] ?? 0 }))}
      columns={[
        variantColumn(state, 'Item'),
        { label: 'Units', numeric: true, cell: ({ quantity }) => quantity },
        {
          label: 'Disposition',
          cell: (line) =>
            DISPOSITIONS.flatMap((each) => (line[each] ? `${humanize(each)} ${line[each]}` : [])).join(', ') || '–',
        },
        { label: 'Paid', numeric: true, cell: ({ value }) => formatMoney(value) },
      ]}
    />
  );
};

export const returnPage: Page = {
  path: '/admin/returns/:id',
  View({ state, id }) {
    const returned = get(state, 'returns', id);
    const order = get(state, 'orders', returned.orderId);
    const side = (
      <>
        <FactsCard
          title="Details"
          items={[
            ['Requested', <When at={returned.createdAt} />],
            ['Reason', humanize(returned.reason)],
            ['Comes back to', labelOf(state, returned.locationId)],
          ]}
        />
        <OrderCard order={order} />
        <RecordHistory />
      </>
    );
    return (
      <RecordLayout
        title={`Return ${labelOf(state, id)}`}
        status={returned.status}
        actions={<ReturnActions returned={returned} />}
      >
        {returned.rejection && <Banner tone="neutral">Rejected as {humanize(returned.rejection)}.</Banner>}
        <Columns side={side}>
          <Items returned={returned} />
          <CustomerWords text={returned.comment} fileIds={returned.fileIds} />
          <PaymentsPanel order={order} />
          <Form action="save" version={returned.version}>
            <Card title="Notes and files">
              <StaffNoteField label="Note (optional)" on={returned} />
              <FilesField value={returned.fileIds} />
              <SubmitRow label="Save" />
            </Card>
          </Form>
        </Columns>
      </RecordLayout>
    );
  },
  actions: {
    save: action(updateReturn, (form, { id }) => ({ id, note: form.text('note'), fileIds: form.all('fileIds') })),
    approve: action(approveReturn, thisRecord),
    ship: action(shipReturn, thisRecord),
    receive: action(receiveReturn, thisRecord),
    cancel: action(cancelReturn, thisRecord),
    reject: action(rejectReturn, (form, { id }) => ({
      id,
      reason: chosen<Rejection>(form, 'reason'),
      note: form.text('note'),
    })),
    complete: action(completeReturn, (form, { state, id }) => ({
      id,
      dispositions: get(state, 'returns', id)
        .lines.flatMap(({ variantId }) =>
          DISPOSITIONS.map((disposition) => ({
            variantId,
            disposition,
            quantity: form.units(`${disposition}.${variantId}`),
          })),
        )
        .filter(({ quantity }) => quantity !== 0),
      note: form.text('note'),
    })),
  },
};
