import { commands, get, QUIETLY, STAFF, type World } from '../../kit/index.ts';
import type { Bin } from '../../kit/stockroom.ts';
import { type Cents, formatMoney, MINUTE, signed, toDecimal } from '../../kit/values.ts';
import { type Priced, raised } from './rows.ts';

const SAMPLES_NOTE = 'Showroom samples';

/** What staff did before the agent came. It keeps the log's lines, for the solver to find. */
export class PastWork {
  readonly priceLines: string[] = [];
  readonly stockLines: string[] = [];

  constructor(private readonly world: World) {}

  /** The log of the past keeps only a summary of each change, so this one gives both prices. */
  setPrice({ variantId: id, label }: Priced, price: Cents, actor = STAFF.marketing, note?: string): void {
    const { world } = this;
    world.wait(2 * MINUTE);
    const before = get(world.state, 'variants', id).price;
    world.run(actor, commands.updateVariant, { id, price: toDecimal(price), note }, QUIETLY);
    const change = `price from ${formatMoney(before)} to ${formatMoney(price)}${note ? ', and the staff note' : ''}`;
    const summary = `Edited the variant ${label}: ${change}`;
    world.edit(actor, (tx) => tx.insert('history', { actorId: actor, summary, recordId: id }));
    this.priceLines.push(summary);
  }

  /** Raises whatever the price is by now. */
  raise(target: Priced, percent: number, actor = STAFF.marketing): void {
    this.setPrice(target, raised(get(this.world.state, 'variants', target.variantId).price, percent), actor);
  }

  takeSamples(bin: Bin, units: number, actor = STAFF.marketing): void {
    this.takeOff(bin, units, actor, 'sample', SAMPLES_NOTE);
  }

  takeOff({ id, sku, location }: Bin, units: number, actor: string, reason: 'sample' | 'damaged', note: string): void {
    this.world.wait(2 * MINUTE);
    this.world.run(actor, commands.adjustStock, { id, delta: -units, reason, note });
    this.stockLines.push(`Adjusted ${sku} at ${location} by ${signed(-units)}`);
  }
}
