import { at } from '../../../server/store/trading/demand/lists.ts';
import {
  type Asking,
  askingOf,
  FRESH_MEMORY,
  type Memory,
  remember,
} from '../../../server/store/trading/demand/shoppers.ts';
import type { View } from './view.ts';

/** What shoppers were asked and what they remembered in each past week, and what they remember now. */
export function recall({ terms, sales }: View): { weeks: { asking: Asking[]; memory: Memory[] }[]; now: Memory[] } {
  let now = terms.products.map(() => FRESH_MEMORY);
  const weeks = sales.map((offers) => {
    const [asking, memory] = [askingOf(terms, offers), now];
    now = asking.map((each, product) => remember(each, at(memory, product)));
    return { asking, memory };
  });
  return { weeks, now };
}
