import { invalid } from '../../engine/refusal.ts';
import { rows } from '../../engine/table.ts';
import { percentOf } from '../../values/money.ts';
import { addDays } from '../../values/time.ts';
import type { State } from '../state.ts';
import { todayIn } from '../state.ts';
import { crossesBorder, type FreightRate, KG_PER_PALLET, type Load, type Quote, totalCharged } from './records.ts';

const BOOKABLE_DAYS = 90;

export const weekdayOf = (date: string): number => new Date(date).getUTCDay();

export const chargeableKg = ({ pallets, weightKg }: Pick<Load, 'pallets' | 'weightKg'>): number =>
  Math.max(weightKg, pallets * KG_PER_PALLET);

export const ratesBetween = (state: State, { origin, destination }: Pick<Load, 'origin' | 'destination'>) =>
  rows(state.freightRates).filter(({ cities }) => cities.includes(origin) && cities.includes(destination));

function checkLoad(load: Load, today: string): void {
  const last = addDays(today, BOOKABLE_DAYS);
  const problems = Object.entries({
    destination: load.origin === load.destination && 'Choose another city than the origin.',
    readyOn: (load.readyOn < today || load.readyOn > last) && `Enter a day from ${today} to ${last}.`,
    goodsValue: load.goodsValue === 0 && 'Enter what the goods are worth.',
    customs: load.customs && !crossesBorder(load) && 'This route crosses no border, so it has no customs.',
  }).filter((entry): entry is [string, string] => entry[1] !== false);
  if (problems.length > 0) throw invalid(Object.fromEntries(problems));
}

function quoteAt(rate: FreightRate, load: Load, today: string): Quote {
  const { id: rateId, carrier, mode, rating, transitDays, validUntil } = rate;
  const freight = rate.perKg * chargeableKg(load);
  const charges = [{ name: 'Freight', amount: freight }, ...rate.fees];
  if (load.insurance)
    charges.push({ name: 'Cargo insurance', amount: percentOf(load.goodsValue, rate.insurancePercent) });
  if (load.customs) charges.push({ name: 'Customs clearance', amount: rate.customsFee });
  const departsOn = addDays(load.readyOn, (rate.departureDay - weekdayOf(load.readyOn) + 7) % 7);
  return {
    ...{ rateId, carrier, mode, rating, transitDays, validUntil, expired: validUntil < today },
    ...{ departsOn, arrivesOn: addDays(departsOn, transitDays), freight, charges, total: totalCharged({ charges }) },
  };
}

/** Each carrier's next departure, the lowest freight first. A quote is worked out and never stored. */
export function quotesFor(state: State, load: Load): Quote[] {
  const today = todayIn(state);
  checkLoad(load, today);
  return ratesBetween(state, load)
    .map((rate) => quoteAt(rate, load, today))
    .sort((a, b) => a.freight - b.freight);
}
