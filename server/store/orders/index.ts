import { formatMoney } from '../../values/money.ts';
import { defineArea } from '../area.ts';
import { labelOf } from '../labels.ts';
import { STAFF } from '../office/roles.ts';
import * as orderCommands from './commands.ts';
import { orderInvariants } from './invariants.ts';
import * as lineCommands from './line-commands.ts';
import { ORDER_POLICIES } from './policies.ts';
import { orders } from './queries.ts';
import { type Order, orderTotals } from './records.ts';
import { seedOrders } from './seed.ts';

declare module '../state.ts' {
  interface Records {
    orders: Order;
  }
  interface Permissions {
    orders: 'orders.write';
  }
}

export const ordersArea = defineArea({
  kinds: {
    orders: {
      prefix: 'ord',
      noun: 'order',
      label: (order) => `#${order.number}`,
      noteField: 'note',
      origin: ({ placedBy }) => ({ text: 'Order placed', by: placedBy }),
      defaults: { note: '', placedBy: STAFF.owner },
      upgrade: (order) => ({
        ...order,
        lines: order.lines.map((line) => ({ ...line, backordered: line.backordered ?? 0 })),
      }),
      nameWhenNew: (order, state) => `${labelOf(state, order.customerId)}'s order of ${formatMoney(order.total)}`,
      knownBy: ['customerId', 'lines'],
      party: [['customerId']],
      uncounted: ['number', 'overpaid', ...Object.keys(orderTotals), 'shippedAt', 'deliveredAt'],
    },
  },
  permissions: {
    'orders.write': { allows: 'Enter, confirm, change and cancel orders', roles: ['associate'] },
  },
  commands: { orderCommands, lineCommands },
  resources: { orders },
  invariants: orderInvariants,
  seeds: { seedOrders },
  policies: ORDER_POLICIES,
  moneyFields: ['unitPrice', 'overpaid', ...Object.keys(orderTotals)],
});
