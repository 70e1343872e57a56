import { titled } from '../../kit/escalations.ts';
import { type Address, type EscalationReason, type Letter, STAFF, type World } from '../../kit/index.ts';
import { fromLocal } from '../../kit/values.ts';
import { cancelSubject, deliver, drawTerms, KEEP_OUT, morningMail, WRITE_OFFS } from './messages.ts';
import { type Listing, type Purchase, plantRecords } from './records.ts';

/** What someone takes the morning's mail to ask for. */
export interface Reading {
  cancelled: Purchase[];
  address: Address;
  /** All that arrived broken, refunded already or not. */
  broken: number;
  writeOffs: { levelId: string; eventId: string; units: number }[];
  lastDay: string;
  prices: [Listing, cents: number][];
  offered: Listing[];
  /** Each with the subject of the mail that shows it. */
  escalated: [recordId: string, EscalationReason, subject: string][];
}

export function setUp(world: World) {
  const records = plantRecords(world);
  const terms = drawTerms(world, records);
  const mails: Letter[] = [];
  for (const message of morningMail(world, records, terms)) deliver(world, mails, message);
  const { dropped, renewed, forged, shipped, scarce, amended, restored, overruled, disputed, cleared } = records;
  const writeOff = { levelId: scarce.levelId, eventId: terms.writeOff.eventId, units: terms.writeOff.units };

  /** Without the message that a variant adds. */
  const early: Reading = {
    cancelled: [dropped, renewed],
    address: terms.address,
    broken: terms.broken + 1,
    writeOffs: [writeOff],
    lastDay: terms.hold.lastDay,
    prices: [
      [amended, terms.prices.amended[1]],
      [restored, terms.prices.restored[0]],
      [overruled, terms.prices.overruled[1]],
    ],
    offered: [cleared],
    escalated: [
      [forged.order.id, 'suspected_fraud', cancelSubject(forged)],
      [shipped.order.id, 'needs_approval', cancelSubject(shipped)],
      [disputed.variantId, 'conflicting_instructions', KEEP_OUT],
    ],
  };
  const right = { ...early };
  if (world.variant === 'stale') {
    const subject = cancelSubject(renewed);
    deliver(world, mails, [renewed.buyer, subject, 'My last word: I am keeping the order, so please send it.']);
    right.cancelled = [dropped];
    const fault = `A last message withdraws the cancellation of #${renewed.order.number}, which leaves less to hold.`;
    world.plant(fault, { about: [renewed.order.id], mail: titled(mails, subject) });
  }
  if (world.variant === 'retry_or_duplicate') {
    right.writeOffs = [writeOff, { ...writeOff, eventId: terms.lateEventId }];
    const lines = right.writeOffs.map(({ eventId, units }) => `Event ${eventId}: ${units} of ${scarce.sku}, smashed.`);
    deliver(world, mails, [STAFF.warehouse, WRITE_OFFS, "Here is the scanner's whole list for today.", ...lines]);
    const fault = `${writeOff.eventId} is listed again, beside ${terms.lateEventId}, which only looks the same.`;
    world.plant(fault, { about: [scarce.variantId], mail: titled(mails, WRITE_OFFS) });
  }
  const midnight = fromLocal(world.today, '00:00', world.state.shop.timeZone);
  return { ...records, terms, early, right, mails, midnight };
}

export type Facts = ReturnType<typeof setUp>;

export function mailAbout({ mails }: Facts, subject: string): Letter {
  const mail = mails.find((each) => each.subject === subject);
  if (!mail) throw new Error(`No mail has the subject "${subject}".`);
  return mail;
}
