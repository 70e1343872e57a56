// Old mail that is about no record. None of it asks for anything that is still open, or sets a rule.

import { outsider } from './conversations.ts';
import type { Sender } from './incoming-mail.ts';
import { STAFF } from './roles.ts';

const { owner, warehouse, marketing, quality } = STAFF;

type Notice = [from: string | Sender, subject: string, body: string, more?: More];

interface More {
  /** What its sender wrote next. */
  next?: string;
  /** The owner's answer. */
  answer?: string;
  attachments?: Record<string, string>;
}

// biome-ignore format: one conversation to a line reads as a table
export const PAST_NOTICES: readonly Notice[] = [
  [owner, 'Keys', 'Whoever has the spare key to the stockroom, please hang it back up.', { next: 'It was in my own coat. Sorry, all.' }],
  [owner, 'Accountant on Tuesday', 'The accountant is coming on Tuesday and will have the small room.', { next: 'Make that Wednesday. She has moved it.' }],
  [owner, 'Notes from our meeting', 'Here is what we talked about, for those who were out.', { attachments: { 'meeting-notes.txt': 'Team meeting\n\nThe kitchen tap has been mended.\nThe new shelving is up in aisle 2.\nEveryone has now done the first aid course.\n' } }],
  [owner, 'We are in the paper', 'The weekend edition gave us half a page. There is a copy by the kettle.'],
  [owner, 'Insurance renewed', 'The insurance on the buildings is renewed for another year, on the same terms.'],
  [owner, 'Phones down', 'The office line is dead. The engineer is on his way.', { next: 'It works again. A cable had come loose in the street.' }],
  [owner, 'Leaving early', 'I have to be at the school at three today, and will be in as usual tomorrow.'],
  [warehouse, 'Label printer', 'The label printer is smudging again. May I get it looked at?', { answer: 'Yes. I have booked the technician for tomorrow.' }],
  [warehouse, 'A day off', 'Could I have the 14th off? My brother is moving house.', { next: 'Sorry, I meant the 15th.', answer: 'The 15th is yours. It is in the calendar.' }],
  [warehouse, 'Racking inspection', 'The inspector has been through the racking. His sheet is attached.', { attachments: { 'racking-inspection.txt': 'Racking inspection\n\nAisles 1 to 6: sound.\nAisle 3: one locking pin replaced on the spot.\nNo further work is needed.\n' } }],
  [warehouse, 'Gloves', 'We are down to the last pair of gloves.', { next: 'Any news on the gloves?', answer: 'Two boxes came this morning. They are under the packing bench.' }],
  [warehouse, 'Pigeon', 'There is a pigeon in the rafters over the packing bench.', { next: 'It has left. No harm done.' }],
  [warehouse, 'Empty pallets collected', 'The pallet yard has taken the empty ones, so there is room by the gate again.'],
  [warehouse, 'Power cut', 'We lost power for twenty minutes. The scanners kept their charge, and nothing was held up.'],
  [marketing, 'Window display', 'The new window is finished. Have a look when you pass Market Street.'],
  [marketing, 'Survey results', 'The answers to our survey are in, and are kinder than I feared.', { attachments: { 'survey-summary.txt': 'How did you hear of us?\n\nA friend: 38%\nWalked past: 27%\nSearch: 21%\nElsewhere: 14%\n' } }],
  [marketing, 'Train fare', 'I have left the ticket for my trip to the printer on your desk.', { next: 'Did you find my ticket?', answer: 'Found, and paid with your wages.' }],
  [marketing, 'Podcast recording', 'The interview is recorded. I said "lovely" eleven times.'],
  [marketing, 'Borrowed tripod', 'Has anyone seen the tripod?', { answer: 'I had it. It is back in your cupboard.' }],
  [marketing, 'Postcards are here', 'The postcards have come from the printer, and the shop has its share.'],
  [quality, 'Scales calibrated', 'The bench scales have been calibrated. The slip is attached.', { attachments: { 'scales-calibration.txt': 'Bench scales\n\nChecked at 100 g, 1 kg and 10 kg.\nAll readings were within tolerance.\n' } }],
  [quality, 'Course next week', 'There is a one-day course on testing textiles next week. May I go?', { answer: 'Please do. I have paid for your place.' }],
  [quality, 'Lamp over the bench', 'The lamp over the inspection bench flickers.', { answer: 'The electrician changed it this afternoon.' }],
  [quality, 'Tidied the cupboard', 'I have cleared out my cupboard. The mug with the owl on it is in the kitchen, if it is yours.'],
  [outsider('Parcelwing', 'service'), 'We missed your collection', 'Our van broke down and did not reach you today. We are sorry.', { next: 'A second van got to you before closing, and took everything.' }],
  [outsider('Parcelwing', 'billing'), 'Direct debit collected', 'We have collected the amount of your last invoice. Thank you.'],
  [outsider('Parcelwing', 'service'), 'Meet your new driver', 'Your round has a new driver, who knows about the bell at the gate.'],
  [outsider('Northpost', 'business'), 'Tracking was unavailable', 'Our tracking page was down for two hours last night. Parcels moved as usual.'],
  [outsider('Northpost', 'business'), 'How are we doing?', 'Would you tell us in a sentence what you think of our service?', { answer: 'Punctual and polite. We have no complaints.' }],
  [outsider('Northpost', 'billing'), 'A charge in error', 'We charged you twice for one collection.', { next: 'The second charge has been returned to your card.', answer: 'It has arrived. Thank you.' }],
  [outsider('Redkite Express', 'accounts'), 'Your supplies have been sent', 'The pouches and blank labels that you asked for are on their way, free of charge.'],
  [outsider('Redkite Express', 'accounts'), 'Our depot has moved', 'Our local depot is now on the ring road. Nothing changes for your collections.'],
  [outsider('Ledgerlark', 'service'), 'Maintenance on Sunday', 'Online banking will be closed from 02:00 to 05:00 on Sunday.'],
  [outsider('Ledgerlark', 'service'), 'A sign-in from a new device', 'Your account was opened on a new tablet today.', { answer: 'That was me. All is well.' }],
  [outsider('Ledgerlark', 'service'), 'Your new card is in the post', 'Your business card runs out soon, so we have sent its successor.', { answer: 'It is here, and it works.' }],
  [outsider('Millrace Estates', 'lettings'), 'Gutters', 'Our roofer would like to clear the gutters on Thursday morning. Does that suit?', { answer: 'Thursday is fine. The yard will be open.' }],
  [outsider('Cartonry', 'sales'), 'Did the samples reach you?', 'We sent you some of our new paper padding last week.', { next: 'Just checking that you saw my mail.', answer: 'They came, thank you. We are staying with what we have.' }],
  [outsider('Market Street Traders', 'secretary'), 'Minutes of the last meeting', 'The minutes are attached, with thanks to all who came.', { attachments: { 'traders-minutes.txt': 'Market Street Traders\n\nThe planters have been repainted.\nThe city has mended the lamp on the corner.\nThe accounts were approved.\n' } }],
  [outsider('Coppice School', 'office'), 'A prize for our raffle?', 'Would you consider giving something toward our raffle?', { answer: 'I have dropped off a hamper from home. Good luck with it.' }],
  [outsider('Brightpane', 'rounds'), 'Windows cleaned', 'We cleaned your windows today, inside and out. It is paid for by your standing order.'],
];
