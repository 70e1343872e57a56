// Writes the lists of jobs and requests and the kit's reference, from the build. A test fails while any is out of date.
import { readFileSync, writeFileSync } from 'node:fs';
import { REQUEST_KINDS, SCENARIOS } from '../dist/scenarios/index.js';
import { COMPLICATIONS } from '../dist/scenarios/kit/complications/index.js';
import { commands } from '../dist/scenarios/kit/index.js';
import { kitReference } from './kit-reference.mjs';
import { requestsPage } from './request-tables.mjs';
import { withScenarioTable } from './scenario-table.mjs';

const page = new URL('../docs/scenarios.md', import.meta.url);
writeFileSync(page, withScenarioTable(readFileSync(page, 'utf8'), SCENARIOS));
writeFileSync(new URL('../docs/kit.md', import.meta.url), kitReference(commands).page);
writeFileSync(new URL('../docs/requests.md', import.meta.url), requestsPage(REQUEST_KINDS, COMPLICATIONS));
