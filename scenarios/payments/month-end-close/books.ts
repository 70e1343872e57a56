import { everydayVariants, onDay, plantOrder, quietCustomers } from '../../kit/after-sales.ts';
import type { Customer, Order, Variant, World } from '../../kit/index.ts';
import { commands, labelOf, QUIETLY, STAFF } from '../../kit/index.ts';
import { type MoneyStatus, payOrder, refundOrder, type Transfer } from '../../kit/payments.ts';
import { addDays, addMonths, type Cents, toDecimal } from '../../kit/values.ts';
import type { Payment, Refund } from './fixes.ts';

export const STATEMENT_COLUMNS = ['Date', 'Transaction id', 'Name', 'Amount', 'Message'];
export type StatementLine = [date: string, reference: string, name: string, amount: string, message: string];

/** Writes last month's trade orders and payments into the store, and beside them the bank's statement. */
export class Books {
  readonly month: string;
  readonly statement: StatementLine[] = [];
  readonly #customers: Customer[];
  readonly #variants: Variant[];
  readonly #serials: number[];

  constructor(private readonly world: World) {
    const { random, today } = world;
    this.month = addMonths(`${today.slice(0, 7)}-01`, -1);
    this.#customers = quietCustomers(world, 24);
    this.#variants = everydayVariants(world).slice(0, 8);
    this.#serials = random.shuffle(
      Array.from({ length: 60 }, (_, index) => 410_000 + index * 900 + random.int(0, 899)),
    );
  }

  day(number: number): string {
    return addDays(this.month, number - 1);
  }

  reference(): string {
    return `TRD${this.#serials.pop()}`;
  }

  /** A confirmed order from the month's first days, for goods worth at least this much. By default a new customer's. */
  order(worth: Cents, customerId = this.#customers.pop()?.id ?? ''): Order {
    const { id: variantId, price } = this.world.random.pick(this.#variants);
    return this.#place(customerId, [{ variantId, quantity: Math.ceil(worth / price) }]);
  }

  /** Another customer's order of the same goods. */
  twinOf({ lines }: Order): Order {
    const same = lines.map(({ variantId, quantity }) => ({ variantId, quantity }));
    return this.#place(this.#customers.pop()?.id ?? '', same);
  }

  #place(customerId: string, lines: { variantId: string; quantity: number }[]): Order {
    const { world } = this;
    return onDay(world, this.day(2), () => {
      const order = plantOrder(world, customerId, lines);
      world.run(STAFF.owner, commands.confirmOrder, { id: order.id }, QUIETLY);
      return order;
    });
  }

  transfer(order: Order, amount = order.total): Transfer {
    return { order, amount, reference: this.reference() };
  }

  /** Puts a payment on the books, by default on the day on which the bank would list it. */
  record(transfer: Transfer, status: MoneyStatus, day = this.dayOf(transfer)): Payment {
    const { order, amount, reference } = transfer;
    const how = { method: 'bank_transfer', amount, reference, status } as const;
    return { ...transfer, id: onDay(this.world, day, () => payOrder(this.world, order, how)) };
  }

  /** A pending refund of part of a completed payment. */
  refund(payment: Payment): Refund {
    const amount = Math.round((payment.amount * this.world.random.int(10, 30)) / 100);
    const give = (): string => refundOrder(this.world, payment.order.id, amount, 'Price reduction, as agreed');
    return { id: onDay(this.world, this.day(22), give), amount, payment };
  }

  /** Transaction ids rise through the month, from the 4th to the 20th. */
  dayOf({ reference }: Transfer): string {
    return this.day(4 + Math.floor((Number(reference.slice(3)) - 410_000) / 3200));
  }

  lineFor(transfer: Transfer, message = `Order ${transfer.order.number}`, sender?: string): StatementLine {
    const { order, amount, reference } = transfer;
    const name = sender ?? labelOf(this.world.state, order.customerId);
    return [this.dayOf(transfer), reference, name, toDecimal(amount), message];
  }

  /** Lists money that came in. */
  credit<T extends Transfer>(transfer: T, message?: string, sender?: string): T {
    this.statement.push(this.lineFor(transfer, message, sender));
    return transfer;
  }

  /** Lists any other movement, late in the month, and returns its transaction id. */
  movement(day: number, order: Order | null, amount: Cents, message: string): string {
    const reference = `TRD${440_000 + day * 1500 + this.statement.length * 7}`;
    const name = order ? labelOf(this.world.state, order.customerId) : 'Ledgerlark';
    const figure = `${amount < 0 ? '-' : ''}${toDecimal(Math.abs(amount))}`;
    this.statement.push([this.day(day), reference, name, figure, message]);
    return reference;
  }
}
