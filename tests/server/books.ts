import { sharesOf, unitValues } from '../../server/store/payments/shares.ts';
import { KINDS, plainState } from '../../server/store/state.ts';

// An audit of the whole store from its plain records. It shares no look-up or rule with the store's own invariants.

/** Sums `[key, amount]` pairs, and returns the look-up. */
function totals(pairs) {
  const sums = new Map();
  for (const [key, amount] of pairs) sums.set(key, (sums.get(key) ?? 0) + amount);
  return (key) => sums.get(key) ?? 0;
}

const add = (items, amountOf) => items.reduce((total, item) => total + amountOf(item), 0);

const having = (records, ...statuses) => records.filter(({ status }) => statuses.includes(status));

/** Units of the records' lines, by "<the record's `field`> <variant>". */
const unitsBy = (records, field, unitsOf = (line) => line.quantity) =>
  totals(
    records.flatMap((record) => record.lines.map((line) => [`${record[field]} ${line.variantId}`, unitsOf(line)])),
  );

function auditStock(books, { same, atMost }) {
  const moved = totals(
    books.ledger.flatMap(({ levelId, changes }) =>
      Object.entries(changes).map(([bucket, change]) => [`${levelId} ${bucket}`, change]),
    ),
  );
  const open = having(books.orders, 'pending', 'confirmed', 'partly_shipped');
  const owed = totals(
    open.flatMap((order) =>
      order.lines.flatMap(({ variantId, quantity, shipped, backordered, elsewhere = [] }) => [
        [
          `${order.locationId} ${variantId}`,
          quantity - shipped - backordered - add(elsewhere, (part) => part.quantity),
        ],
        ...elsewhere.map((part) => [`${part.locationId} ${variantId}`, part.quantity]),
      ]),
    ),
  );
  const held = totals(having(books.holds, 'active', 'confirmed').map((hold) => [hold.levelId, hold.quantity]));
  const bought = unitsBy(
    having(books.purchaseOrders, 'sent', 'partly_received', 'received'),
    'locationId',
    (line) => line.quantity - line.short - line.putAway - line.damagedPutAway,
  );
  const underWay = having(books.transfers, 'in_transit', 'partly_received');
  const sent = unitsBy(underWay, 'destinationId', (line) => line.quantity - line.received - line.lost);
  for (const level of books.inventory) {
    const place = `${level.locationId} ${level.variantId}`;
    for (const bucket of ['onHand', 'committed', 'held', 'damaged', 'qualityControl']) {
      same(level, `the ledger sums to ${bucket}`, moved(`${level.id} ${bucket}`), level[bucket]);
      atMost(level, `${bucket} is not negative`, 0, level[bucket]);
    }
    same(level, 'committed equals the open order lines', level.committed, owed(place));
    same(level, 'held equals the holds', level.held, held(level.id));
    same(level, 'incoming equals purchases and transfers', level.incoming, bought(place) + sent(place));
  }
  const spare = new Map();
  // A level opens with the units that earlier orders wait for, whether or not it has them. One that is gone has only its ledger.
  const openedAt = new Map([
    ...books.ledger.toReversed().map((line) => [line.levelId, line.createdAt]),
    ...books.inventory.map((level) => [level.id, level.createdAt]),
  ]);
  const isOwedAtOpening = (line) => line.reason === 'ordered' && line.createdAt === openedAt.get(line.levelId);
  for (const line of books.ledger) {
    const { onHand = 0, ...promised } = line.changes;
    const before = spare.get(line.levelId) ?? 0;
    const after = before + onHand - add(Object.values(promised), Number);
    spare.set(line.levelId, after);
    const isFinding = Object.keys(promised).length === 0 && /^(count|correction|damaged|lost)$/.test(line.reason);
    if (!isFinding && !isOwedAtOpening(line)) atMost(line, 'no unit is promised twice', Math.min(0, before), after);
  }
}

function auditGoods(books, { same, atMost }) {
  const left = unitsBy(having(books.shipments, 'shipped', 'delivered'), 'orderId');
  const packed = unitsBy(books.shipments, 'orderId');
  const returned = unitsBy(
    having(books.returns, 'requested', 'approved', 'in_transit', 'received', 'completed'),
    'orderId',
  );
  const claimed = totals(
    books.claims
      .filter(({ status, resolution }) => /submitted|approved/.test(status) || /refund|replacement/.test(resolution))
      .map((claim) => [`${claim.orderId} ${claim.variantId}`, claim.quantity]),
  );
  for (const order of books.orders) {
    for (const { variantId, quantity, shipped } of order.lines) {
      const key = `${order.id} ${variantId}`;
      same(order, 'shipped equals its shipments', shipped, left(key));
      atMost(order, 'no more is packed than ordered', packed(key), quantity);
      atMost(order, 'a shipped unit is returned or claimed at most once', returned(key) + claimed(key), shipped);
    }
  }
  const arrived = unitsBy(books.receipts, 'purchaseOrderId', (line) => line.received + line.damaged + line.short);
  for (const order of books.purchaseOrders) {
    for (const { variantId, quantity, received, damaged, short, putAway, damagedPutAway } of order.lines) {
      same(order, 'its lines equal its receipts', received + damaged + short, arrived(`${order.id} ${variantId}`));
      atMost(order, 'receipts never pass the line', received + damaged + short, quantity);
      atMost(order, 'only what arrived is put away', putAway + damagedPutAway, received + damaged);
    }
  }
  for (const work of books.workOrders) atMost(work, 'completions never pass the target', work.completed, work.quantity);
}

function auditMoney(books, { same, atMost }) {
  const counted = (records) => having(records, 'pending', 'completed');
  const refunded = totals(counted(books.refunds).map((refund) => [refund.paymentId, refund.amount]));
  const paid = totals(counted(books.payments).map((payment) => [payment.orderId, payment.amount]));
  const sentBack = totals(books.refunds.map((refund) => [refund.paymentId, refund.amount]));
  const repayable = totals(books.payments.map((payment) => [payment.orderId, sentBack(payment.id)]));
  for (const payment of books.payments) {
    same(payment, 'refunded equals its refunds', payment.refunded, refunded(payment.id));
    atMost(
      payment,
      'refunds never pass payments',
      refunded(payment.id),
      payment.status === 'completed' ? payment.amount : 0,
    );
  }
  for (const order of books.orders) {
    const { lines, subtotal, discount, shipping, tax, total } = order;
    atMost(order, 'payments never pass the total', paid(order.id) - repayable(order.id), total + (order.overpaid ?? 0));
    same(
      order,
      'its lines sum to its subtotal',
      add(lines, (line) => line.unitPrice * line.quantity),
      subtotal,
    );
    same(
      order,
      'the shares of its discount add up',
      add(lines, (line) => line.discount),
      discount,
    );
    same(order, 'its total adds up', subtotal - discount + shipping + tax, total);
    const units = sharesOf(order).flatMap(unitValues);
    same(order, 'the shares of its units add up', add(units, (group) => group.units * group.each) + shipping, total);
    for (const cents of [shipping, tax, ...lines.map((line) => line.discount), ...units.map((group) => group.each)])
      same(order, 'money is whole cents, and not negative', cents, Math.abs(Math.round(cents)));
  }
}

/** Fields that may name a record which has since been deleted, as a record of the past does. */
const MAY_DANGLE = [
  'ledger.orderId',
  'ledger.recordId',
  'history.recordId',
  'escalations.recordId',
  'escalations.evidenceId',
  'questions.aboutId',
];

function auditLinks(books, { same }) {
  const kinds = Object.keys(KINDS);
  const ids = new Set(kinds.flatMap((kind) => books[kind].map(({ id }) => id)));
  // A ledger outlives its level, and then ends with a line that names it.
  const former = new Set(books.ledger.flatMap(({ levelId, formerLevel }) => (formerLevel ? levelId : [])));
  const visit = (record, path, value) => {
    if (path === 'ledger.levelId' && former.has(value)) return;
    if (Array.isArray(value)) for (const each of value) visit(record, path, each);
    else if (typeof value === 'object')
      for (const [field, each] of Object.entries(value ?? {})) visit(record, `${path}.${field}`, each);
    else if (/(?<!event)Ids?$/.test(path) && !MAY_DANGLE.includes(path))
      same(record, `${path} names a record`, ids.has(value) ? value : 'none', value);
  };
  for (const kind of kinds) for (const record of books[kind]) visit(record, kind, record);
}

/** Every way in which the store's books fail to add up. */
export function faultsInBooks(state) {
  const faults = [];
  const check = (holds) => (record, rule, a, b) => holds(a, b) || faults.push(`${record.id}: ${rule} (${a}, ${b})`);
  const checks = { same: check((a, b) => a === b), atMost: check((a, b) => a <= b) };
  const books = plainState(state);
  for (const audit of [auditStock, auditGoods, auditMoney, auditLinks]) audit(books, checks);
  return faults;
}
