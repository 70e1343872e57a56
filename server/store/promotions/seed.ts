import type { z } from 'zod';
import { rows } from '../../engine/table.ts';
import { addDays, fromLocal } from '../../values/time.ts';
import { STAFF } from '../office/roles.ts';
import type { Timeline } from '../seed/timeline.ts';
import { todayIn } from '../state.ts';
import { createPromotion } from './commands.ts';

type Terms = z.input<typeof createPromotion.input> & { collection?: string };

/** Start and end in days from today; null never ends. */
type Offer = [starts: number, ends: number | null, terms: Terms];

// biome-ignore format: one promotion to a line reads as a table
const OFFERS: Offer[] = [
  [-110, null, { title: 'Free shipping over $75', type: 'free_shipping', minimumSubtotal: '75.00', combinesWith: ['product', 'order'] }],
  [-110, null, { title: 'Welcome offer', type: 'order', code: 'WELCOME10', percentOff: 10, oncePerCustomer: true, combinesWith: ['shipping'] }],
  [-100, null, { title: 'Trade account', type: 'order', code: 'TRADE20', percentOff: 20, customerTag: 'trade', minimumSubtotal: '100.00' }],
  [-95, null, { title: 'VIP shipping', type: 'free_shipping', code: 'VIPSHIP', customerTag: 'vip', combinesWith: ['product', 'order'] }],
  [-80, 60, { title: 'Podcast listeners', type: 'order', code: 'LISTEN15', percentOff: 15, usageLimit: 200, minimumSubtotal: '40.00', combinesWith: ['shipping'] }],
  [-60, 45, { title: 'Newsletter thank-you', type: 'order', code: 'THANKS5', amountOff: '5.00', usageLimit: 150, minimumSubtotal: '30.00', oncePerCustomer: true, combinesWith: ['product', 'shipping'] }],
  [-45, 50, { title: 'Magazine insert', type: 'products', code: 'TABLE12', percentOff: 12, collection: 'Tableware', usageLimit: 120, combinesWith: ['shipping'] }],
  [-30, 40, { title: 'Gifts: three for two', type: 'buy_x_get_y', buyQuantity: 2, getQuantity: 1, percentOff: 100, collection: 'Gifts', combinesWith: ['shipping'] }],
  [-6, 3, { title: 'Garden week', type: 'products', percentOff: 15, collection: 'Garden', combinesWith: ['shipping'] }],
  [-20, 30, { title: 'Sorry for the wait', type: 'order', code: 'SORRY10', amountOff: '10.00', usageLimit: 25, oncePerCustomer: true }],
  [-90, -83, { title: 'Drinkware days', type: 'products', percentOff: 20, collection: 'Drinkware' }],
  [-75, -68, { title: 'Textiles week', type: 'products', percentOff: 25, collection: 'Textiles', combinesWith: ['shipping'] }],
  [-70, -40, { title: 'Open studio visitors', type: 'order', code: 'STUDIO10', percentOff: 10, usageLimit: 50 }],
  [-55, -52, { title: 'Weekend free shipping', type: 'free_shipping', combinesWith: ['product', 'order'] }],
  [-42, -35, { title: 'Workspace refresh', type: 'products', amountOff: '4.00', collection: 'Workspace' }],
  [-28, -21, { title: 'Kitchen pairs', type: 'buy_x_get_y', code: 'PAIRUP', buyQuantity: 1, getQuantity: 1, percentOff: 50, collection: 'Kitchen' }],
  [-15, -12, { title: 'Flash sale', type: 'order', code: 'FLASH25', percentOff: 25, minimumQuantity: 3 }],
  [35, 42, { title: 'New arrivals preview', type: 'products', code: 'FIRSTLOOK', percentOff: 10, collection: 'New Arrivals', customerTag: 'vip' }],
  [48, 51, { title: 'Anniversary weekend', type: 'order', percentOff: 15, minimumSubtotal: '60.00', combinesWith: ['shipping'] }],
  [60, 67, { title: 'Home Décor event', type: 'products', percentOff: 20, collection: 'Home Décor' }],
];

export function seedPromotions(timeline: Timeline): void {
  const { builder } = timeline;
  const { timeZone } = builder.state.shop;
  const today = todayIn(builder.state);
  const midnight = (days: number): string => fromLocal(addDays(today, days), '00:00', timeZone);
  for (const [starts, ends, { collection, ...terms }] of OFFERS) {
    timeline.onDay(Math.max(-starts, 0) + builder.random.int(2, 8), () => {
      const collectionIds = rows(builder.state.collections).flatMap((each) =>
        each.title === collection ? each.id : [],
      );
      // With no collection, it would be an offer on everything.
      if (collection && collectionIds.length === 0) return;
      builder.run(STAFF.marketing, createPromotion, {
        ...terms,
        collectionIds,
        startsAt: midnight(starts),
        endsAt: ends === null ? null : midnight(ends),
      });
    });
  }
}
