import { find } from '../../engine/table.ts';
import { humanize } from '../../values/text.ts';
import { defineArea } from '../area.ts';
import { labelOf } from '../labels.ts';
import * as bulkStockCommands from './bulk-commands.ts';
import { checkClosedLocations } from './closing.ts';
import * as inventoryCommands from './commands.ts';
import * as holdCommands from './hold-commands.ts';
import { seedHolds } from './hold-seed.ts';
import { inventoryInvariants } from './invariants.ts';
import * as locationCommands from './location-commands.ts';
import { formerLevel } from './lookups.ts';
import { INVENTORY_POLICIES } from './policies.ts';
import { holds, inventory, ledger, locations, transfers } from './queries.ts';
import { type Hold, type LedgerLine, type Level, type Location, type Transfer, transferNumber } from './records.ts';
import { seedInventory } from './seed.ts';
import * as transferCommands from './transfer-commands.ts';
import { seedTransfers } from './transfer-seed.ts';

declare module '../state.ts' {
  interface Records {
    locations: Location;
    inventory: Level;
    ledger: LedgerLine;
    holds: Hold;
    transfers: Transfer;
  }
  interface Permissions {
    inventory: 'inventory.write' | 'locations.write';
  }
}

export const inventoryArea = defineArea({
  kinds: {
    locations: {
      prefix: 'loc',
      noun: 'location',
      label: (location) => location.name,
      // One that was never closed lacks the field, and only the expected record's fields are compared.
      meaning: (location) => ({ closed: false, ...location }),
    },
    inventory: {
      prefix: 'inv',
      noun: 'stock level',
      label: ({ variantId, locationId }, state) =>
        `${find(state.variants, variantId)?.sku || labelOf(state, variantId)} at ${labelOf(state, locationId)}`,
      formerLabel: (id, state) => formerLevel(state, id)?.name,
      belongsTo: 'variantId',
      defaults: { safetyStock: 0 },
      isDormant: ({ onHand }) => onHand === 0,
      derived: ['committed', 'held', 'incoming'],
      asOne: ['onHand', 'damaged', 'qualityControl'],
      isPart: true,
      knownBy: ['variantId'],
      party: [['variantId']],
    },
    ledger: {
      prefix: 'led',
      noun: 'ledger line',
      label: (line, state) => `${humanize(line.reason)} of ${labelOf(state, line.levelId)}`,
      belongsTo: 'levelId',
      shownOn: (line) => [line.levelId],
      defaults: { recordId: null },
      isLog: true,
    },
    holds: {
      prefix: 'hold',
      noun: 'hold',
      label: (hold, state) => `${hold.reference} on ${labelOf(state, hold.levelId)}`,
      noteField: 'note',
      belongsTo: 'levelId',
      toldOn: 'levelId',
      isWithdrawn: ({ status }) => status === 'released',
      knownBy: ['levelId', 'reference'],
      party: [['reference']],
      goods: 'levelId',
    },
    transfers: {
      prefix: 'trf',
      noun: 'transfer',
      label: transferNumber,
      noteField: 'note',
      isWithdrawn: ({ status }) => status === 'cancelled',
      isDormant: ({ status }) => status === 'draft' || status === 'cancelled',
      knownBy: ['lines'],
      party: [['destinationId']],
    },
  },
  permissions: {
    'inventory.write': { allows: 'Change stock', roles: ['associate', 'quality', 'warehouse'] },
    'locations.write': { allows: 'Add and rename locations', roles: ['associate', 'warehouse'] },
  },
  commands: { inventoryCommands, holdCommands, transferCommands, locationCommands, bulkStockCommands },
  resources: { locations, inventory, ledger, holds, transfers },
  invariants: inventoryInvariants,
  seeds: { seedInventory, seedHolds, seedTransfers },
  policies: INVENTORY_POLICIES,
  guards: { checkClosedLocations },
  fieldNames: { delta: 'Change', eventId: 'Event id', expiresOn: 'Last day' },
});
