import { get } from '../../../server/engine/transaction.ts';
import { confirmHold, releaseHold, updateHold } from '../../../server/store/inventory/hold-commands.ts';
import { holdStatus } from '../../../server/store/inventory/lookups.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { plural } from '../../../server/values/text.ts';
import { Banner, Card, Columns, Facts } from '../../ui/content.tsx';
import { EditDialog, RecordDialog } from '../../ui/record-actions.tsx';
import { RecordCell, When } from '../../ui/records.tsx';
import { action, type Page, thisRecord } from '../../web/page.ts';
import { RecordHistory, RecordLayout } from '../frame/record-layout.tsx';
import { StaffNotesCard } from '../frame/staff-notes.tsx';
import { HoldFields, holdFrom } from './hold-form.tsx';
import { lastDay } from './hold-list.tsx';
import { StockMovements } from './ledger.tsx';

export const holdPage: Page = {
  path: '/admin/holds/:id',
  View({ state, id }) {
    const hold = get(state, 'holds', id);
    const level = get(state, 'inventory', hold.levelId);
    const { reference } = hold;
    const status = holdStatus(state, hold);
    const units = plural(hold.quantity, 'unit');
    const actions = (
      <>
        {status === 'active' && (
          <EditDialog title="Edit this hold" confirm="Save hold">
            <HoldFields level={level} hold={hold} />
          </EditDialog>
        )}
        {status !== 'released' && (
          <RecordDialog
            action="release"
            icon="lock-open"
            label="Release"
            title="Release this hold?"
            confirm="Release hold"
          >
            <p>{units} will be available again. A released hold cannot be reopened.</p>
          </RecordDialog>
        )}
        {status === 'active' && (
          <RecordDialog
            action="confirm"
            look="primary"
            icon="check"
            label="Confirm"
            title="Confirm this hold?"
            confirm="Confirm hold"
          >
            <p>{units} will stay held until the hold is released. It can then no longer be edited.</p>
          </RecordDialog>
        )}
      </>
    );
    return (
      <RecordLayout title={`Hold ${reference}`} status={status} actions={actions}>
        {status === 'expired' && (
          <Banner tone="warning">
            This hold has expired and cannot be confirmed. It keeps its {units} until it is released.
          </Banner>
        )}
        <Columns side={<RecordHistory />}>
          <Card title="Details">
            <RecordCell id={level.id} detail={labelOf(state, level.variantId)} />
            <Facts
              items={[
                ['Units', hold.quantity],
                ['Placed', <When at={hold.createdAt} />],
                ['Last day', lastDay(hold)],
              ]}
            />
          </Card>
          <StaffNotesCard on={hold} />
          <StockMovements />
        </Columns>
      </RecordLayout>
    );
  },
  actions: {
    save: action(updateHold, (form, { id }) => ({ id, ...holdFrom(form) })),
    confirm: action(confirmHold, thisRecord),
    release: action(releaseHold, thisRecord),
  },
};
