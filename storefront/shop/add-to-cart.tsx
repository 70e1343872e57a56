import type { FC } from 'hono/jsx';
import { TextField } from '../ui/fields.tsx';
import { Submit } from '../ui/form.tsx';
import type { PlainAction } from '../web/page.ts';
import { cartOf, quantityIn, setLines } from './cart.ts';
import { ShopForm } from './form.tsx';

export const AddToCart: FC<{ variantId: string }> = ({ variantId }) => (
  <ShopForm action="add">
    <input type="hidden" name="variantId" value={variantId} />
    <div class="inline-form add-to-cart">
      <TextField name="quantity" label="Quantity" value={1} />
      <Submit>Add to cart</Submit>
    </div>
  </ShopForm>
);

/** One form that is sent twice in a row, as by a double-click, adds once. */
export const addToCart: PlainAction = (form, visit) => {
  const cart = cartOf(visit);
  const line = { variantId: form.text('variantId'), quantity: quantityIn(form, 'quantity', 1) };
  const addition = form.has('_key') ? JSON.stringify([form.text('_key'), line]) : undefined;
  if (!addition || addition !== cart.lastAddition) setLines(visit, [...cart.lines, line]);
  cart.lastAddition = addition;
  return '/shop/cart';
};
