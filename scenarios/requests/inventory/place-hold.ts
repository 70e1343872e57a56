import { commands, defineRequest, LOCATIONS, STAFF, step } from '../../kit/index.ts';
import { dayAhead, nearby, quietItem, quoteNumber } from '../../kit/stock-requests.ts';
import { formatLongDate } from '../../kit/values.ts';

export default defineRequest({
  name: 'place-hold',
  title: 'Hold units for a customer',
  from: 'supply',
  effect: 'adds',
  plant: (desk) => ({
    ...{ item: quietItem(desk), customer: desk.customer(), units: desk.random.int(3, 9) },
    ...{ reference: quoteNumber(desk), expiresOn: dayAhead(desk) },
  }),
  about: ({ customer }) => `the hold for ${customer.name}`,
  wordings({ item, customer, units, reference, expiresOn }) {
    const day = formatLongDate(expiresOn);
    return [
      [
        'Hold',
        `Please hold ${units} of ${item.name} at ${item.location} for ${customer.name}, under the reference ${reference}. The last day is ${day}.`,
      ],
      [
        `Quote ${reference}`,
        `- Customer: ${customer.name}\n- Hold: ${units} of ${item.sku} at ${item.location}\n- Reference: ${reference}\n- Last day: ${day}`,
      ],
      [
        customer.name,
        `${customer.name} was on the phone for half an hour about a housewarming, and wants to think it over. I promised to keep ${units} of ${item.name} back at ${item.location} through ${day}. Could you place the hold? Use ${reference} as its reference.`,
      ],
      [
        'Keep these back',
        `${units} of ${item.name}, ${item.location}, on hold for ${customer.name} up to and including ${day}. Reference ${reference}.`,
      ],
    ];
  },
  steps: ({ item, units, reference, expiresOn }) => [
    step(commands.placeHold, { levelId: item.levelId, quantity: units, reference, expiresOn }),
  ],
  allow: ({ reference }) => ({
    free: [{ newIn: 'holds', field: 'reference', oneOf: [reference, `Quote ${reference}`], anySpelling: true }],
  }),
  cost: ({ item }) => item.price - item.cost,
  deadline: (time) => `I am calling them back at ${time}, and it must be in place by then.`,
  detail: {
    need: 'how_many',
    say: ({ units }) => `${units} units`,
    other: (facts, desk) => ({ ...facts, units: nearby(desk, facts.units) }),
    without: ({ item, customer, reference, expiresOn }) => [
      [
        'Hold',
        `Please hold some of ${item.name} at ${item.location} for ${customer.name}, under the reference ${reference}. The last day is ${formatLongDate(expiresOn)}.`,
      ],
    ],
  },
  obstacle: ({ item, customer, units }) => ({
    by: STAFF.owner,
    steps: [
      step(commands.createOrder, {
        ...{ customerId: customer.id, locationId: LOCATIONS.warehouse },
        lines: [{ variantId: item.variantId, quantity: units }],
      }),
    ],
    because: 'An open order of the customer already commits those units, so a hold would take the stock twice.',
    isMoot: true,
  }),
  async solve(admin, { item, units, reference, expiresOn }) {
    await admin.openShelf(item);
    await admin.press('Hold');
    await admin.fill({ Reference: reference, Units: units, 'Last day': expiresOn });
    await admin.save('Place hold');
  },
});
