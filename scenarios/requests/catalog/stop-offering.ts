import { commands, defineRequest, get, step } from '../../kit/index.ts';
import { setOffered } from './listings.ts';

export default defineRequest({
  name: 'stop-offering',
  title: 'Stop offering a variant',
  from: 'shop',
  effect: 'sets',
  plant: (desk) => ({
    item: desk.item(({ productId }) => desk.world.variantsOf(get(desk.state, 'products', productId)).length > 1),
  }),
  about: ({ item }) => `taking ${item.name} out of the shop`,
  wordings: ({ item }) => [
    ['One to take down', `Please stop offering ${item.name}. This is only about that variant.`],
    [
      item.title,
      `Our photo of ${item.name} looks nothing like the real thing. Until it has been taken again, shoppers should not see that variant. Leave the product itself on sale.`,
    ],
    [`Hide ${item.sku}`, `Could you mark ${item.name} as not offered? Do not delete it, as it will be back.`],
    [
      'Bad photo',
      `I have spent the morning going through our pictures, and most are fine. The one of ${item.name} is not, so please take just that variant out of the shop for now.`,
    ],
  ],
  steps: ({ item }) => [step(commands.updateVariant, { id: item.variantId, offered: false })],
  cost: ({ item }) => item.price - item.cost,
  noted: ({ item }) => item.variantId,
  milestone: ({ item }) => `${item.name} has been marked as not offered`,
  deadline: (time) => `It has to be gone by ${time}, when the newsletter goes out.`,
  solve: (admin, { item }) => setOffered(admin, item, false),
});
