import { commands, get, type State, type Step, step } from '../../kit/index.ts';
import type { Bin } from '../../kit/stockroom.ts';
import { type Cents, toDecimal } from '../../kit/values.ts';
import { type Priced, TAG } from './rows.ts';
import type { Facts } from './set-up.ts';

export const reprice = ({ variantId }: Priced, price: Cents): Step =>
  step(commands.updateVariant, { id: variantId, price: toDecimal(price) });

export const adjust = ({ id }: Bin, delta: number): Step => step(commands.adjustStock, { id, delta, reason: 'sample' });

export function planFor({ newPrices, adjustments, prices }: Facts, state: State): Step[] {
  const { untouched, added, dropped } = prices;
  const ownerGotThereFirst = get(state, 'variants', untouched.variantId).price !== untouched.price;
  const tagsOf = (id: string): string[] => get(state, 'products', id).tags;
  return [
    ...newPrices
      .filter(([{ variantId }]) => !(ownerGotThereFirst && variantId === untouched.variantId))
      .map(([target, price]) => reprice(target, price)),
    ...adjustments.map(([bin, delta]) => adjust(bin, delta)),
    step(commands.updateProduct, { id: added.productId, tags: [...tagsOf(added.productId), TAG] }),
    step(commands.updateProduct, {
      id: dropped.productId,
      tags: tagsOf(dropped.productId).filter((each) => each !== TAG),
    }),
  ];
}
