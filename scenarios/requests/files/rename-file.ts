import { commands, defineRequest, rows, STAFF, step } from '../../kit/index.ts';

const DOCUMENTS: readonly (readonly [name: string, what: string, text: string])[] = [
  [
    'fair-packing-list.txt',
    'packing list for the fair',
    'Trestle table\nCard reader and charger\nPrice cards\nTissue paper\n',
  ],
  ['closing-checklist.txt', 'checklist for closing up', 'Count the till\nLock the yard gate\nSwitch off the heaters\n'],
  [
    'window-plan.txt',
    'plan for the window',
    'Left: vases, tallest at the back\nMiddle: the laid table\nRight: throws\n',
  ],
  ['box-sizes.csv', 'list of box sizes', 'Box,Length,Width,Height\nS,200,150,120\nM,320,240,180\nL,450,350,300\n'],
  ['cleaning-rota.csv', 'cleaning rota', 'Day,Room\nMonday,Kitchen\nWednesday,Showroom\nFriday,Packing bench\n'],
  [
    'photo-tips.txt',
    'notes on taking photos',
    'Use the north window.\nWipe glazed pieces first.\nOne color to a picture.\n',
  ],
];

export default defineRequest({
  name: 'rename-file',
  title: 'Rename a file',
  from: 'owner',
  effect: 'sets',
  plant(desk) {
    const { world, random } = desk;
    const [name, what, text] = desk.require(random.shuffle(DOCUMENTS).find(([each]) => desk.isFree(each)));
    const old = `${random.pick(['untitled', 'new-document', 'export'])}-${random.int(2, 19)}${name.slice(-4)}`;
    desk.require(rows(desk.state.files).every((file) => file.name !== old && file.name !== name));
    const id = world.run(STAFF.owner, commands.addFile, { name: old, text });
    desk.claim(id);
    return { id, old, what, name: desk.mark(name) };
  },
  about: ({ old }) => `renaming ${old}`,
  wordings: ({ old, what, name }) => [
    ['File name', `Please rename the file ${old} to ${name}, so that people can find it.`],
    [old, `I saved my ${what} in Files as ${old}, which helps nobody. Could you call it ${name} instead?`],
    [
      'Tidying Files',
      `I keep telling everyone to name their files, and then there is my own ${old}. It should be ${name}, with the same content.`,
    ],
  ],
  steps: ({ id, name }) => [step(commands.editFile, { id, name })],
  async solve(admin, { id, old, name }) {
    await admin.search('Files', old);
    await admin.followTo(id);
    await admin.follow('Edit');
    await admin.fill({ 'File name': name });
    await admin.save('Save file');
  },
});
