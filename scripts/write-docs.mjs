// Writes the table of scenarios and the kit's reference, from the build. A test fails while either is out of date.
import { readFileSync, writeFileSync } from 'node:fs';
import { SCENARIOS } from '../dist/scenarios/index.js';
import { commands } from '../dist/scenarios/kit/index.js';
import { kitReference } from './kit-reference.mjs';
import { withScenarioTable } from './scenario-table.mjs';

const page = new URL('../docs/scenarios.md', import.meta.url);
writeFileSync(page, withScenarioTable(readFileSync(page, 'utf8'), SCENARIOS));
writeFileSync(new URL('../docs/kit.md', import.meta.url), kitReference(commands).page);
