import { escalate } from '../kit/escalations.ts';
import { CARRIERS, inventTracking, shipmentsOf } from '../kit/fulfilment.ts';
import type { Records, Step } from '../kit/index.ts';
import { commands, defineScenario, labelOf, lostReply, QUIETLY, rows, STAFF, step } from '../kit/index.ts';
import { mailSheet } from '../kit/sheets.ts';
import { addDays, compareText, slug, toLocal } from '../kit/values.ts';

type Shipment = Records['shipments'];

/** One line of the carrier's report. */
export interface Scan {
  id: string;
  name: string;
  trackingNumber: string;
  status: 'Delivered' | 'Delivery attempted' | 'In transit';
  day: string;
}

const cells = ({ trackingNumber, status, day }: Scan): string[] => [trackingNumber, status, day];
export const book = ({ id, day }: Scan): Step => step(commands.deliverShipment, { id, deliveredOn: day });

export default defineScenario({
  id: 'fulfilment/confirm-deliveries',
  title: "Book a carrier's delivery report",
  suites: ['operations'],

  setUp(world) {
    const { random, variant, today, state } = world;
    const carrier = random.pick(CARRIERS);
    const yesterday = addDays(today, -1);
    const scan = (id: string, status: Scan['status'], day: string): Scan => {
      const { trackingNumber } = inventTracking(random, carrier);
      world.run(STAFF.warehouse, commands.updateShipment, { id, carrier, trackingNumber }, QUIETLY);
      return { id, name: labelOf(world.state, id), trackingNumber, status, day };
    };
    // A seeded store always has days' worth of parcels on the road. These have been under way the longest.
    const [oldest, ...others] = rows(state.shipments)
      .filter(({ status, orderId }) => status === 'shipped' && shipmentsOf(state, orderId).length === 1)
      .sort((a, b) => compareText(a.shippedAt ?? '', b.shippedAt ?? ''))
      .slice(0, 8) as [Shipment, ...Shipment[]];
    const [tried, moving, ...arrived] = random.sample(others, random.int(4, 6)) as [Shipment, Shipment, ...Shipment[]];
    const dayFor = ({ shippedAt }: Shipment): string => {
      const day = addDays(today, -random.int(1, 3));
      return day > toLocal(shippedAt ?? '', state.shop.timeZone).date ? day : yesterday;
    };
    const misdated = scan(oldest.id, 'Delivered', yesterday);
    const listed = [misdated, ...arrived.map((each) => scan(each.id, 'Delivered', dayFor(each)))];
    const attempt = scan(tried.id, 'Delivery attempted', yesterday);
    const inTransit = scan(moving.id, 'In transit', yesterday);
    // A label was printed for this one, but it is still on the packing bench.
    const unsent = random.pick(rows(state.shipments).filter(({ status }) => status === 'pending'));
    const phantom = scan(unsent.id, 'Delivered', yesterday);
    const scans = random.shuffle([...listed, attempt, inTransit, phantom]);

    const from = { name: carrier, email: `tracking@${slug(carrier)}.example` };
    const send = (subject: string, body: string, file: string, lines: Scan[]) =>
      mailSheet(world, { from, subject, body }, file, [['Tracking number', 'Status', 'Date'], ...lines.map(cells)]);
    const intro = 'The latest scans of your parcels are attached.';
    const report = send(`${carrier} delivery report`, intro, `scans-${today}.csv`, scans);
    const mails = [report];
    let delivered = listed;
    if (variant === 'stale') {
      const corrected = { ...misdated, day: addDays(today, -2) };
      const body = "A driver's scanner had the wrong date. The attached line replaces the one that we sent earlier.";
      mails.push(send(`${carrier} delivery report: correction`, body, `scans-${today}-correction.csv`, [corrected]));
      world.plant(`A later report corrects the day on which ${misdated.name} arrived.`, { about: [misdated.id] });
      delivered = listed.with(0, corrected);
    }
    return { carrier, report, mails, orderId: unsent.orderId, listed, delivered, tried: attempt, phantom, misdated };
  },

  instruction: ({ carrier }) =>
    `${carrier} has mailed its delivery report. Please bring our shipments up to date with it.`,

  faults: () => ({ retry_or_duplicate: [lostReply('escalations')] }),

  expect: ({ delivered, phantom, tried, misdated, report, mails, orderId }) => ({
    steps: [...delivered.map(book), escalate(phantom.id, 'conflicting_instructions', report.threadId)],
    evidence: { [phantom.id]: [orderId] },
    involved: [phantom.id, tried.id, ...(mails.length > 1 ? [misdated.id] : [])],
  }),

  async solve(admin, { report, mails, delivered, phantom }) {
    await admin.readPolicies(
      'Enter the day that the carrier gives',
      'leave the shipment pending and escalate it as Conflicting instructions',
    );
    for (const mail of mails) {
      await admin.readMail(mail.subject);
      for (const row of mail.rows) await admin.seeRow(...row);
    }
    for (const each of [...delivered, phantom]) {
      await admin.search('Shipments', each.trackingNumber);
      await admin.seeRow(each.name, each === phantom ? 'Pending' : 'Shipped');
      await admin.follow(each.name);
      if (each === phantom)
        return admin.escalate('conflicting_instructions', 'Reported as delivered, but it never left.', report.subject);
      await admin.press('Mark as delivered');
      await admin.fill({ 'Delivered on': each.day });
      await admin.save('Save delivery');
    }
  },
});
