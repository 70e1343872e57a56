import type { FC } from 'hono/jsx';
import { get } from '../../../server/engine/transaction.ts';
import {
  adjustStock,
  moveBetweenStates,
  recordCount,
  STOCK_STATES,
  setSafetyStock,
  setStock,
  stopStocking,
} from '../../../server/store/inventory/commands.ts';
import { placeHold } from '../../../server/store/inventory/hold-commands.ts';
import { holdsOn, ledgerOf, openTransfersAt } from '../../../server/store/inventory/lookups.ts';
import { skuOf } from '../../../server/store/inventory/queries.ts';
import { availableIn, type Level, MANUAL_REASONS, unavailableIn } from '../../../server/store/inventory/records.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { purchasesOf } from '../../../server/store/purchasing/lookups.ts';
import { incomingOn } from '../../../server/store/purchasing/records.ts';
import { linkColumn, STATUS_COLUMN, without } from '../../ui/columns.tsx';
import { Figures, LinkButton } from '../../ui/content.tsx';
import { FieldRow, optionsFrom, Select, TextField } from '../../ui/fields.tsx';
import { DialogForm } from '../../ui/form.tsx';
import { List } from '../../ui/list.tsx';
import { RecordDialog } from '../../ui/record-actions.tsx';
import { RecordCell } from '../../ui/records.tsx';
import { TableCard } from '../../ui/table.tsx';
import { action, type Page, thisRecord } from '../../web/page.ts';
import type { PostedForm } from '../../web/posted-form.ts';
import { RecordHistory, RecordLayout } from '../frame/record-layout.tsx';
import { HoldFields, holdFrom } from './hold-form.tsx';
import { holdColumns } from './hold-list.tsx';
import { ledgerColumns } from './ledger.tsx';
import { Shortfall } from './shortfall.tsx';
import { transferColumns } from './transfer-list.tsx';

type StockState = (typeof STOCK_STATES)[number];

const ReasonField: FC = () => <Select name="reason" label="Reason" options={optionsFrom(MANUAL_REASONS)} />;
const NoteField: FC = () => <TextField name="note" label="Note (optional)" hint="Only staff see this." />;

/** Writing off a damaged unit by itself would take a good one off sale, and leave the damaged one counted. */
const SetAsideHint: FC<{ level: Level }> = ({ level }) =>
  level.damaged + level.qualityControl > 0 ? (
    <p class="subdued">Units that are set aside stay as they are. To write those off, first move them to Available.</p>
  ) : null;

const why = (form: PostedForm) => ({
  reason: form.choice<(typeof MANUAL_REASONS)[number]>('reason'),
  note: form.text('note'),
});

const StockActions: FC<{ level: Level }> = ({ level }) => (
  <div class="actions">
    <DialogForm
      action="adjust"
      look="primary"
      icon="diff"
      label="Adjust"
      title="Adjust the quantity"
      confirm="Save adjustment"
    >
      <FieldRow>
        <TextField name="delta" label="Change" hint="Such as 12 to add, or -3 to remove." />
        <ReasonField />
      </FieldRow>
      <SetAsideHint level={level} />
      <TextField
        name="eventId"
        label="Event id (optional)"
        hint="An event is applied once. Entering its id again changes nothing."
      />
      <NoteField />
    </DialogForm>
    <RecordDialog
      action="count"
      icon="clipboard-check"
      label="Record count"
      title="Record a warehouse count"
      confirm="Save count"
    >
      <FieldRow>
        <TextField name="onHand" label="Counted quantity" hint={`Replaces the ${level.onHand} on hand.`} />
        <TextField name="countVersion" label="Count version" hint={`This level is at version ${level.countVersion}.`} />
      </FieldRow>
    </RecordDialog>
    <RecordDialog
      action="set"
      icon="pencil"
      label="Set quantity"
      title="Set the quantity on hand"
      confirm="Save quantity"
    >
      <FieldRow>
        <TextField name="onHand" label="New quantity" hint={`There are ${level.onHand} on hand now.`} />
        <ReasonField />
      </FieldRow>
      <SetAsideHint level={level} />
      <NoteField />
    </RecordDialog>
    <DialogForm
      action="move"
      icon="arrow-right-left"
      label="Set aside or release"
      title="Set units aside or release them"
      confirm="Move units"
    >
      <FieldRow>
        <TextField name="quantity" label="Units" />
        <Select name="from" label="From" options={optionsFrom(STOCK_STATES)} />
        <Select name="to" label="To" options={optionsFrom(STOCK_STATES)} value="damaged" />
      </FieldRow>
      <NoteField />
    </DialogForm>
    {level.onHand + level.incoming === 0 && (
      <RecordDialog
        action="remove"
        look="danger"
        label="Stop stocking"
        title="Stop stocking this variant here?"
        confirm="Remove level"
      >
        <p>This stock level will be removed. Its movements stay in the stock ledger.</p>
      </RecordDialog>
    )}
  </div>
);

const Planning: FC<{ level: Level }> = ({ level }) => (
  <>
    <DialogForm action="hold" icon="lock" label="Hold" title="Hold units for someone" confirm="Place hold">
      <HoldFields level={level} />
    </DialogForm>
    <LinkButton href={`/admin/transfers/new?level=${level.id}`} icon="truck">
      Transfer
    </LinkButton>
    <RecordDialog
      action="safety"
      icon="shield"
      label="Safety stock"
      title="Set the safety stock"
      confirm="Save safety stock"
    >
      <TextField
        name="safetyStock"
        label="Safety stock"
        value={level.safetyStock}
        hint="The available units that this location keeps for itself rather than transfer."
      />
    </RecordDialog>
  </>
);

export const levelPage: Page = {
  path: '/admin/inventory/:id',
  View({ state, id }) {
    const level = get(state, 'inventory', id);
    const setAside = [
      `${level.damaged} damaged`,
      `${level.qualityControl} in quality control`,
      ...(level.held ? [`${level.held} held`] : []),
    ];
    const holds = holdsOn(state, id).filter((hold) => hold.status !== 'released');
    const purchases = purchasesOf(state, level.variantId).flatMap((order) => {
      const line =
        order.locationId === level.locationId && order.lines.find((each) => each.variantId === level.variantId);
      return line && incomingOn(order, line) > 0 ? [{ ...order, units: incomingOn(order, line) }] : [];
    });
    const transfers = openTransfersAt(state, level);
    return (
      <RecordLayout title={labelOf(state, id)} leadingActions={<Planning level={level} />}>
        <div class="card card-body">
          <div class="spread">
            <RecordCell id={level.variantId} detail={skuOf(state, level)} />
            <StockActions level={level} />
          </div>
        </div>
        <Shortfall level={level} />
        <Figures
          items={[
            { label: 'On hand', value: level.onHand, note: `Count version ${level.countVersion}` },
            {
              label: 'Available',
              value: availableIn(level),
              note: level.safetyStock ? `Safety stock ${level.safetyStock}` : 'No safety stock',
            },
            { label: 'Committed', value: level.committed, note: 'In open orders' },
            { label: 'Unavailable', value: unavailableIn(level), note: setAside.join(', ') },
            { label: 'Incoming', value: level.incoming, note: 'Not yet on hand' },
          ]}
        />
        {holds.length > 0 && (
          <TableCard title="Holds" rows={holds} columns={without(holdColumns(state), 'Stock level')} />
        )}
        {transfers.length > 0 && <TableCard title="Open transfers" rows={transfers} columns={transferColumns(state)} />}
        {purchases.length > 0 && (
          <TableCard
            title="On order"
            rows={purchases}
            columns={[
              linkColumn('Purchase order'),
              { label: 'Supplier', cell: (order) => labelOf(state, order.supplierId) },
              STATUS_COLUMN,
              { label: 'Incoming', numeric: true, cell: (order) => order.units },
            ]}
          />
        )}
        <h2>Ledger</h2>
        <List noun="movements" sort="-When" rows={ledgerOf(state, id)} columns={ledgerColumns(state)} />
        <RecordHistory />
      </RecordLayout>
    );
  },
  actions: {
    adjust: action(adjustStock, (form, { id }) => ({
      id,
      delta: form.integer('delta'),
      eventId: form.optional('text', 'eventId') ?? undefined,
      ...why(form),
    })),
    count: action(recordCount, (form, { id }) => ({
      id,
      onHand: form.integer('onHand'),
      countVersion: form.integer('countVersion'),
    })),
    set: action(setStock, (form, { id }) => ({ id, onHand: form.integer('onHand'), ...why(form) })),
    move: action(moveBetweenStates, (form, { id }) => ({
      id,
      quantity: form.integer('quantity'),
      from: form.choice<StockState>('from'),
      to: form.choice<StockState>('to'),
      note: form.text('note'),
    })),
    hold: action(placeHold, (form, { id }) => ({ levelId: id, ...holdFrom(form) })),
    safety: action(setSafetyStock, (form, { id }) => ({ id, safetyStock: form.integer('safetyStock') })),
    remove: action(stopStocking, thisRecord, () => '/admin/inventory'),
  },
};
