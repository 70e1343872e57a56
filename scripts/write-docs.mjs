// Writes the table of scenarios into docs/scenarios.md, from the build. A test fails while it is out of date.
import { readFileSync, writeFileSync } from 'node:fs';
import { SCENARIOS } from '../dist/scenarios/index.js';
import { withScenarioTable } from './scenario-table.mjs';

const page = new URL('../docs/scenarios.md', import.meta.url);
writeFileSync(page, withScenarioTable(readFileSync(page, 'utf8'), SCENARIOS));
