import { defineArea } from '../area.ts';
import * as importCommands from './commands.ts';
import { exportInventory, exportProducts, previewImport } from './queries.ts';

export const sheetsArea = defineArea({
  commands: { importCommands },
  queries: { previewImport, exportProducts, exportInventory },
});
