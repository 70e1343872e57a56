import { commands, type Desk, defineRequest, step } from '../../kit/index.ts';
import { contactAt, openTerms, type Supplied, suppliedItem } from '../../kit/supply-requests.ts';

const drawPack = ({ random }: Desk, { terms }: Supplied, not?: number): number =>
  random.pick([4, 6, 8, 10, 12, 16].filter((each) => each !== terms.casePack && each !== not));

export default defineRequest({
  name: 'change-case-pack',
  title: "Enter a supplier's new case pack",
  effect: 'sets',
  plant(desk) {
    const item = suppliedItem(desk);
    return { item, casePack: drawPack(desk, item) };
  },
  from: ({ item }) => contactAt(item.supplier),
  checksSender: true,
  about: ({ item }) => `the new case size of ${item.name}`,
  wordings: ({ item, casePack }) => [
    [
      'New case size',
      `From now on, we pack ${item.name} in cases of ${casePack}. The price of each is the same. Please update your records.`,
    ],
    [
      `Packing of ${item.sku}`,
      `${item.supplier.name} has changed the case pack of ${item.sku} from ${item.terms.casePack} to ${casePack}. No other item is affected. Please amend it on your side.`,
    ],
    [
      'Our new cartons',
      `We have been trying out cartons with less plastic in them, and the first to change over is ${item.name}. A case now holds ${casePack}. Could you note that as the case pack for your next order? Unit prices stay as they are.`,
    ],
    [item.title, `Please change the case pack that you have for ${item.name} to ${casePack} units. Just that one.`],
  ],
  steps: ({ item, casePack }) => [step(commands.updateSupplierItem, { id: item.terms.id, casePack })],
  detail: {
    need: 'how_many',
    say: ({ casePack }) => `${casePack} to a case`,
    other: ({ item, casePack }, desk) => ({ item, casePack: drawPack(desk, item, casePack) }),
    without: ({ item }) => [
      [
        'New case size',
        `We now pack ${item.name} in a different size of case. Please update the case pack in your records.`,
      ],
    ],
  },
  async solve(admin, { item, casePack }) {
    await openTerms(admin, item);
    await admin.fill({ 'Case pack': casePack });
    await admin.save();
  },
});
