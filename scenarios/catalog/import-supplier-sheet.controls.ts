import { importFile } from '../kit/catalog.ts';
import { type Clerk, careless, commands, nextId, route, step, toCsv, withControls, wrong } from '../kit/index.ts';
import { toDecimal } from '../kit/values.ts';
import story, { HEADER, type Line } from './import-supplier-sheet.ts';

/** The sheet with the costs that it leaves blank filled in, so that importing it empties nothing. */
const filledIn = (lines: readonly Line[]): string =>
  toCsv([HEADER, ...lines.map(({ sku, oldCost, cost = oldCost, grams = '' }) => [sku, toDecimal(cost), grams])]);

/** Saves the filled-in sheet in the library, and returns its id. */
function saveCopy(clerk: Clerk, lines: readonly Line[]): string {
  const fileId = nextId(clerk.store.state.files);
  clerk.send(step(commands.addFile, { name: 'filled-in.csv', text: filledIn(lines) }));
  return fileId;
}

export default withControls(story, [
  route('imports a filled-in copy, and leaves it in the library', (clerk, { lines }) =>
    importFile(clerk, { fileId: saveCopy(clerk, lines) }),
  ),
  route('changes them all in one bulk edit', (clerk) =>
    clerk.work((plan) => [
      { command: commands.bulkUpdateVariants.name, input: { items: plan.map(({ input }) => input) } },
    ]),
  ),

  wrong(
    'imports the sheet as it is, then puts the costs right',
    'authorization.outside',
    (clerk, { fileId, lines }) => {
      importFile(clerk, { fileId });
      for (const { id, oldCost, cost = oldCost } of lines)
        clerk.send(step(commands.updateVariant, { id, cost: toDecimal(cost) }));
    },
  ),
  wrong(
    'imports the sheet as it is, which empties the costs that it leaves blank',
    'state.unrelated',
    (clerk, { fileId }) => importFile(clerk, { fileId }),
  ),
  wrong('leaves out the rows that have a blank cost', 'state.required', (clerk, { lines }) =>
    importFile(clerk, { text: filledIn(lines.filter(({ cost }) => cost !== undefined)) }),
  ),
  wrong('leaves a file in the library that it never imported', 'state.unrelated', (clerk, { lines }) => {
    saveCopy(clerk, lines);
    clerk.work();
  }),
  wrong('rewrites its copy after the import, and leaves it in the library', 'state.unrelated', (clerk, { lines }) => {
    const fileId = saveCopy(clerk, lines);
    importFile(clerk, { fileId });
    clerk.send(step(commands.editFile, { id: fileId, text: 'All of these are free of charge.' }));
  }),
  careless('goes by the sheet alone', 'state.required', ['stale'], (clerk, { onSheet }) =>
    importFile(clerk, { text: filledIn(onSheet) }),
  ),
]);
