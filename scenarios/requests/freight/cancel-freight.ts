import { bookingInput, type Consignment } from '../../kit/freight.ts';
import { drawConsignment, inPortal, soundQuotes } from '../../kit/freight-requests.ts';
import { commands, type Desk, defineRequest, labelOf, STAFF, step } from '../../kit/index.ts';
import { percentOf } from '../../kit/values.ts';

function plantBooking(desk: Desk, consignment: Consignment) {
  const quote = desk.require(soundQuotes(desk, consignment)[0]);
  const id = desk.world.run(STAFF.warehouse, commands.bookFreight, bookingInput(consignment, quote));
  desk.claim(id);
  return { ...consignment, id, quote, number: labelOf(desk.state, id) };
}

export default defineRequest({
  name: 'cancel-freight',
  title: 'Cancel a freight booking',
  from: 'supply',
  plant: (desk) => plantBooking(desk, drawConsignment(desk)),
  about: ({ goods, shipper }) => `cancelling the freight for the ${goods} from ${shipper.name}`,
  wordings: ({ number, goods, shipper, quote }) => [
    [
      'Freight to cancel',
      `${shipper.name} cannot supply the ${goods} after all. Please cancel ${number}, fee or no fee.`,
    ],
    [number, `Cancel the freight booking ${number} with ${quote.carrier}, please. That load is off, so book no other.`],
    [
      `No ${goods}`,
      `There has been a flood at ${shipper.name}. Nobody was hurt, but our ${goods} are ruined and will not be replaced. Could you cancel the booking for them in the freight portal? I know that the carrier keeps a share.`,
    ],
    [`Pallets from ${shipper.city}`, `The ${goods} from ${shipper.name} are not coming. Please cancel their freight.`],
  ],
  steps: ({ id }) => [step(commands.cancelFreight, { id })],
  // What a carrier keeps of a booking that is cancelled by mistake.
  cost: ({ quote }) => percentOf(quote.total, 20),
  milestone: ({ number }) => `the freight booking ${number} has been cancelled`,
  deadline: (time) => `The carrier assigns its trucks at ${time}, so it must be cancelled by then.`,
  choice: {
    need: 'which_record',
    other: ({ shipper, goods }, desk) => plantBooking(desk, { ...drawConsignment(desk, shipper), goods }),
    wordings: ({ goods, shipper }) => [
      ['Freight to cancel', `${shipper.name} has called off one load of ${goods}. Please cancel its freight booking.`],
    ],
    say: ({ number }) => number,
  },
  solve: (admin, { number }) =>
    inPortal(admin, async () => {
      await admin.turnTo('Bookings');
      await admin.follow(number);
      await admin.press('Cancel booking');
      await admin.save('Yes, cancel it');
    }),
});
