import { commands, defineRequest, get, step } from '../../kit/index.ts';
import * as supply from '../../kit/supply-requests.ts';
import { addDays, formatLongDate } from '../../kit/values.ts';

/** Suppliers deliver on working days. */
const onWeekday = (date: string): string => addDays(date, { 0: 1, 6: 2 }[new Date(date).getUTCDay() as 0 | 6] ?? 0);

export default defineRequest({
  name: 'move-delivery-date',
  title: "Enter a supplier's new day of delivery",
  effect: 'sets',
  plant(desk) {
    const item = supply.everydaySupply(desk);
    const line = supply.inCases(item, supply.leastCases(item) + desk.random.int(0, 2));
    const order = supply.plantPurchase(desk, [line], 'sent');
    const promised = desk.require(get(desk.state, 'purchaseOrders', order.id).expectedOn);
    desk.require(promised >= desk.today);
    return { item, order, day: onWeekday(addDays(promised, desk.random.int(10, 20))) };
  },
  from: ({ order }) => supply.contactAt(order.supplier),
  checksSender: true,
  about: ({ order }) => `the new delivery date for ${order.number}`,
  wordings: ({ item, order, day }) => [
    [
      `Your order ${order.number}`,
      `We are sorry to say that ${order.number} is running late. It will now reach you on ${formatLongDate(day)}. Please update the date in your records.`,
    ],
    [
      'Revised date',
      `${order.supplier.name} advises a new expected date for ${order.number}: ${formatLongDate(day)}. Please enter it on the order.`,
    ],
    [
      'A delay at our end',
      `One of our machines has been down, and the engineer has only just found the fault. Your order for ${item.name} is caught up in it. Could you change its delivery date to ${formatLongDate(day)} in your system? Quantities and prices stay the same.`,
    ],
    ['Delivery', `Please move the date on ${order.number} to ${formatLongDate(day)}. Our apologies for the wait.`],
  ],
  steps: ({ order, day }) => [step(commands.updatePurchaseOrder, { id: order.id, expectedOn: day })],
  noted: ({ order }) => order.id,
  detail: {
    need: 'other',
    say: ({ day }) => formatLongDate(day),
    other: (facts, { random }) => ({ ...facts, day: onWeekday(addDays(facts.day, random.int(1, 7))) }),
    without: ({ order }) => [
      [
        `Your order ${order.number}`,
        `${order.number} is running late, but we have a firm new date now. Please update your records.`,
      ],
    ],
  },
  async solve(admin, { order, day }) {
    await admin.open('Purchase orders', order.number);
    await admin.follow('Edit');
    await admin.fill({ 'Expected on': day });
    await admin.save();
  },
});
