import type { FC } from 'hono/jsx';
import { get } from '../../../server/engine/transaction.ts';
import {
  confirmHold,
  DEFAULT_HOLD_DAYS,
  releaseHold,
  updateHold,
} from '../../../server/store/inventory/hold-commands.ts';
import { holdStatus } from '../../../server/store/inventory/lookups.ts';
import { holdFilter, searchHolds } from '../../../server/store/inventory/queries.ts';
import { availableIn, HOLD_STATUSES, type Hold, type Level } from '../../../server/store/inventory/records.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { type State, todayIn } from '../../../server/store/state.ts';
import { plural } from '../../../server/values/text.ts';
import { addDays, formatLongDate } from '../../../server/values/time.ts';
import { createdColumn, figureColumn, textColumn, withDetail } from '../../ui/columns.tsx';
import { Banner, Card, Columns, Facts, LinkButton, Status } from '../../ui/content.tsx';
import { FieldRow, TextField } from '../../ui/fields.tsx';
import { statusTabs } from '../../ui/filters.ts';
import { List } from '../../ui/list.tsx';
import { EditDialog, RecordDialog } from '../../ui/record-actions.tsx';
import { RecordCell, RecordLink, When } from '../../ui/records.tsx';
import type { Column } from '../../ui/table.tsx';
import { action, type Page, thisRecord } from '../../web/page.ts';
import type { PostedForm } from '../../web/posted-form.ts';
import { filterFrom, useVisit } from '../../web/visit.ts';
import { Layout } from '../frame/layout.tsx';
import { RecordHistory, RecordLayout } from '../frame/record-layout.tsx';
import { StaffNoteField, StaffNotesCard } from '../frame/staff-notes.tsx';
import { StockMovements } from './ledger.tsx';
import { locationFilter } from './level-list.tsx';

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

const lastDay = ({ status, expiresOn }: Hold): string =>
  status === 'confirmed' ? 'Does not expire' : formatLongDate(expiresOn);

export const holdColumns = (state: State): Column<Hold>[] => [
  {
    label: 'Reference',
    cell: ({ id, reference, note }) => withDetail(<RecordLink id={id} label={reference} />, note),
    sortBy: ({ reference }) => reference,
  },
  textColumn('Stock level', ({ levelId }) => labelOf(state, levelId)),
  { label: 'Status', cell: (hold) => <Status of={holdStatus(state, hold)} /> },
  createdColumn('Placed'),
  { label: 'Last day', cell: lastDay, sortBy: ({ expiresOn }) => expiresOn },
  figureColumn('Units', ({ quantity }) => quantity),
];

const listPage: Page = {
  path: '/admin/holds',
  View: (visit) => (
    <Layout
      title="Holds"
      subtitle="Units that are kept back for someone. To place a hold, open its stock level."
      actions={
        <LinkButton href="/admin/inventory" icon="warehouse">
          Find a stock level
        </LinkButton>
      }
    >
      <List
        noun="holds"
        search="Search by reference, product or SKU"
        sort="-Placed"
        rows={searchHolds(visit.state, filterFrom(visit, holdFilter))}
        tabs={statusTabs(HOLD_STATUSES)}
        filters={[locationFilter(visit.state)]}
        columns={holdColumns(visit.state)}
      />
    </Layout>
  ),
};

const holdPage: Page = {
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
      <RecordLayout title={`Hold ${reference}`} status={status} back={['Holds', '/admin/holds']} actions={actions}>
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

export const holdPages: Page[] = [listPage, holdPage];
