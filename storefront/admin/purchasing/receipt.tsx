import { get } from '../../../server/engine/transaction.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { deleteReceipt } from '../../../server/store/purchasing/receipt-commands.ts';
import { RECEIPT_COUNTS, type Receipt } from '../../../server/store/purchasing/records.ts';
import { humanize } from '../../../server/values/text.ts';
import { figureColumn } from '../../ui/columns.tsx';
import { RecordDialog } from '../../ui/record-actions.tsx';
import { When } from '../../ui/records.tsx';
import { TableCard } from '../../ui/table.tsx';
import { action, type Page, thisRecord } from '../../web/page.ts';
import { variantColumn } from '../catalog/variant-columns.tsx';
import { Layout } from '../frame/layout.tsx';
import { purchasePath } from './purchase-form.tsx';

export const receiptPage: Page = {
  path: '/admin/receipts/:id',
  View({ state, id }) {
    const receipt = get(state, 'receipts', id);
    const order = get(state, 'purchaseOrders', receipt.purchaseOrderId);
    const undo = (
      <RecordDialog
        action="remove"
        look="danger"
        icon="undo-2"
        label="Undo"
        title="Undo this receipt?"
        confirm="Undo receipt"
      >
        <p>Its units will be outstanding again.</p>
      </RecordDialog>
    );
    return (
      <Layout
        title={labelOf(state, id)}
        subtitle={
          <>
            Booked by {labelOf(state, receipt.receivedBy)} on <When at={receipt.createdAt} />
          </>
        }
        back={[labelOf(state, order.id), purchasePath(order.id)]}
        actions={undo}
        narrow
      >
        <TableCard
          label="Lines"
          rows={receipt.lines}
          columns={[
            variantColumn(state),
            ...RECEIPT_COUNTS.map((count) =>
              figureColumn(humanize(count), (line: Receipt['lines'][number]) => line[count]),
            ),
          ]}
        />
      </Layout>
    );
  },
  actions: { remove: action(deleteReceipt, thisRecord, () => '/admin/purchase-orders?stage=open') },
};
