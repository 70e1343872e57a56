import { commands, defineRequest, LOCATIONS, labelOf, levelAt, STAFF, step } from '../../kit/index.ts';
import { asLines } from '../../kit/orders.ts';
import { branch, quietItem } from '../../kit/stock-requests.ts';
import { listOf } from '../../kit/values.ts';

export default defineRequest({
  name: 'receive-transfer',
  title: 'Receive a transfer',
  from: 'supply',
  plant(desk) {
    const { world, random } = desk;
    const to = branch(desk);
    const lines = Array.from({ length: random.int(1, 2) }, () => ({
      ...quietItem(desk, ({ id }) => !!levelAt(desk.state, id, to.id)),
      quantity: random.int(3, 8),
    }));
    const plan = { originId: LOCATIONS.warehouse, destinationId: to.id, lines: asLines(lines) };
    const id = world.run(STAFF.warehouse, commands.createTransfer, plan);
    world.run(STAFF.warehouse, commands.sendTransfer, { id });
    desk.claim(id);
    return { id, number: labelOf(desk.state, id), to, lines };
  },
  about: ({ number }) => `the arrival of ${number}`,
  wordings({ number, to, lines }) {
    const goods = listOf(lines.map(({ name }) => name));
    return [
      ['Transfer has arrived', `${number} is at ${to.name}, complete and in good order. Please receive it.`],
      [number, `${to.name} has counted ${number}, and it is all there. Could you book it in for them?`],
      [
        'The van got there',
        `The driver sat in roadworks for two hours, but the transfer of ${goods} has reached ${to.name}. Nothing is missing or broken. They are short of hands, so please receive it from here.`,
      ],
      [`Arrived at ${to.name}`, `Receive ${number} in full, please. That is the one with ${goods}.`],
    ];
  },
  steps: ({ id, lines }) => [
    step(commands.receiveTransfer, {
      id,
      lines: lines.map(({ variantId, quantity }) => ({ variantId, received: quantity })),
    }),
  ],
  noted: ({ id }) => id,
  milestone: ({ number }) => `the transfer ${number} has been received`,
  deadline: (time) => `A customer is coming for one at ${time}, so they must be in stock there by then.`,
  async solve(admin, { number, lines }) {
    await admin.open('Transfers', number);
    await admin.press('Receive');
    for (const { sku, quantity } of lines) await admin.fill({ [`Arrived: ${sku}`]: quantity });
    await admin.save('Receive units');
  },
});
