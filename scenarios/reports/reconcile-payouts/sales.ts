import { everydayVariants, onDay, plantOrder, quietCustomers } from '../../kit/after-sales.ts';
import { commands, QUIETLY, STAFF, type World } from '../../kit/index.ts';
import { payOrder, refundOrder } from '../../kit/payments.ts';
import { addDays, type Cents } from '../../kit/values.ts';

const ROLES = ['right', 'refunded', 'refundPending', 'retried', 'short', 'chargedBack', 'leftOut'];

/** A charge, or with a negative amount a refund. */
export interface Entry {
  reference: string;
  amount: Cents;
}

/** One card sale for each way in which our books and the processor's (`theirs`) differ, or only seem to. */
export function plantSales(world: World) {
  const { random } = world;
  const [goods, customers] = [everydayVariants(world), quietCustomers(world, ROLES.length)];
  let serial = random.int(100, 800) * 10_000;
  const nextReference = (): string => {
    serial += random.int(11, 900);
    return `CW-${serial}`;
  };
  const roles = random.shuffle(ROLES);
  const [books, unsettled, theirs]: [Entry[], Entry[], Entry[]] = [[], [], []];
  const sales = onDay(world, addDays(world.today, -2), () =>
    roles.map((role, index) => {
      const lines = [{ variantId: goods[index % goods.length]?.id ?? '', quantity: random.int(2, 4) }];
      const order = plantOrder(world, customers[index]?.id ?? '', lines);
      if (role === 'retried') {
        const reference = nextReference();
        payOrder(world, order, { reference, status: 'failed' });
        unsettled.push({ reference, amount: order.total });
      }
      const charge = { reference: nextReference(), amount: order.total };
      const paymentId = payOrder(world, order, { reference: charge.reference });
      const refund = { ...charge, amount: -Math.floor(order.total / random.int(4, 6)) };
      if (role === 'refunded' || role === 'refundPending') {
        const id = refundOrder(world, order.id, -refund.amount, 'Goodwill');
        if (role === 'refunded') world.run(STAFF.owner, commands.completeRefund, { id }, QUIETLY);
        (role === 'refunded' ? books : unsettled).push(refund);
      }
      books.push(charge);
      if (role !== 'leftOut') theirs.push(role === 'short' ? { ...charge, amount: charge.amount - 90 } : charge);
      if (role === 'refunded' || role === 'chargedBack') theirs.push(refund);
      return { role, order, paymentId, reference: charge.reference };
    }),
  );
  theirs.push({ reference: nextReference(), amount: random.int(20, 90) * 100 + 95 });
  return { sales, books, unsettled, theirs };
}
