import { bookWith, WRONG_BOOKINGS } from '../kit/freight.ts';
import { route, withControls, wrong } from '../kit/index.ts';
import story from './book-cheapest-in-time.ts';

export default withControls(story, [
  route('names the goods in capitals, with their pallets', (clerk, { consignment: { goods, load } }) =>
    bookWith(clerk, { goods: `${load.pallets} pallets of ${goods.toUpperCase()}.` }),
  ),
  route('names the goods in the singular', (clerk, { consignment: { goods } }) =>
    bookWith(clerk, { goods: goods.replace(/s$/, '') }),
  ),
  route('gives the day of departure as the day when the goods are ready', (clerk, { choices }) =>
    bookWith(clerk, { readyOn: choices[0]?.departsOn }),
  ),

  ...WRONG_BOOKINGS,
  wrong('books the lowest freight that is in time, whatever its fees', 'state.required', (clerk, { lane }) =>
    bookWith(clerk, { rateId: lane.quotes.dearFees.rateId }),
  ),
  wrong('gets the insurance rule backwards', 'state.required', (clerk, { consignment }) =>
    bookWith(clerk, { insurance: !consignment.load.insurance }),
  ),
]);
