import { defineRequest } from '../../kit/index.ts';
import { editAndPublish, leewayOn, publishing } from '../../kit/theme.ts';

const ANNOUNCEMENTS = [
  'Free shipping on orders over $75',
  'Come and see us on Market Street',
  'New pieces from our makers are in',
  'Every parcel is packed by hand',
  'Looking for a present? Try our Gifts collection',
];

export default defineRequest({
  name: 'change-announcement',
  title: 'Change the announcement bar',
  from: 'shop',
  effect: 'sets',
  once: 'shift',
  plant: ({ random }) => ({ text: random.pick(ANNOUNCEMENTS) }),
  about: () => 'the announcement bar',
  wordings: ({ text }) => [
    ['Announcement bar', `Please have the announcement bar say "${text}", and publish it.`],
    [
      'Top of the shop',
      `New words for the announcement bar, exactly as they stand here:\n\n${text}\n\nPut it live, please.`,
    ],
    [
      'A line for the bar',
      `I tried a dozen lines on the bus this morning, and "${text}" is the one. Could you put it in the shop's announcement bar, so that shoppers see it? The colors stay.`,
    ],
  ],
  steps: ({ text }) => [publishing({ announcement: text })],
  allow: ({ text }) => ({ free: leewayOn('announcement', { oneOf: [`${text}.`] }) }),
  deadline: (time) => `It has to be up by ${time}, when our ad starts.`,
  solve: (admin, { text }) => editAndPublish(admin, () => admin.fill({ Announcement: text })),
});
