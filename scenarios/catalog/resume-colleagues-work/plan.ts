import { type Step, step } from '../../../server/engine/command.ts';
import { get } from '../../../server/engine/transaction.ts';
import { updateProduct } from '../../../server/store/catalog/product-commands.ts';
import { updateVariant } from '../../../server/store/catalog/variant-commands.ts';
import { adjustStock } from '../../../server/store/inventory/commands.ts';
import type { State } from '../../../server/store/state.ts';
import { type Cents, toDecimal } from '../../../server/values/money.ts';
import type { Bin } from '../../kit/stockroom.ts';
import { type Priced, TAG } from './rows.ts';
import type { Facts } from './set-up.ts';

export const reprice = ({ variantId }: Priced, price: Cents): Step =>
  step(updateVariant, { id: variantId, price: toDecimal(price) });

export const adjust = ({ id }: Bin, delta: number): Step => step(adjustStock, { id, delta, reason: 'sample' });

export function planFor({ newPrices, adjustments, prices }: Facts, state: State): Step[] {
  const { untouched, added, dropped } = prices;
  const ownerGotThereFirst = get(state, 'variants', untouched.variantId).price !== untouched.price;
  const tagsOf = (id: string): string[] => get(state, 'products', id).tags;
  return [
    ...newPrices
      .filter(([{ variantId }]) => !(ownerGotThereFirst && variantId === untouched.variantId))
      .map(([target, price]) => reprice(target, price)),
    ...adjustments.map(([bin, delta]) => adjust(bin, delta)),
    step(updateProduct, { id: added.productId, tags: [...tagsOf(added.productId), TAG] }),
    step(updateProduct, { id: dropped.productId, tags: tagsOf(dropped.productId).filter((each) => each !== TAG) }),
  ];
}
