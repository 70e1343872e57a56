import { z } from 'zod';
import { VARIANTS } from '../../scenarios/kit/define.ts';
import { LAYOUT_NAMES } from '../../server/episodes/layouts.ts';
import { columnNames } from '../../server/store/sheets/column-names.ts';
import { SPLITS } from '../input/splits.ts';

/** `cli` needs Shopdrill in the agent's container, and with it would come the answers. */
export const HARBOR_INTERFACES = ['mcp', 'api', 'browser', 'pixels'] as const;
export type HarborInterface = (typeof HARBOR_INTERFACES)[number];

/** The sidecar's name in the compose file, and so on its network. */
export const SERVICE = 'store';
export const PORT = 4400;
export const STORE_URL = `http://${SERVICE}:${PORT}`;

/** In the sidecar's folder of a task. */
export const SPEC_FILE = 'job.json';

/** In the folder that the sidecar writes and the verifier reads. */
export const [REWARD_FILE, VERDICT_FILE, FINISH_SOCKET] = ['reward.txt', 'verdict.txt', 'finish.sock'];

/** What the sidecar is told. Paths are relative to its folder. */
export const taskSpec = z.strictObject({
  episode: z.strictObject({
    scenario: z.string(),
    variant: z.enum(VARIANTS),
    seed: z.int(),
    interface: z.enum(HARBOR_INTERFACES),
    layout: z.enum(LAYOUT_NAMES),
    split: z.enum(SPLITS).optional(),
  }),
  scenarios: z.array(z.string()),
  catalog: z.string().optional(),
  columns: columnNames.optional(),
  fingerprint: z.string(),
});
export type TaskSpec = z.output<typeof taskSpec>;

/** Another version of Shopdrill may set the job up differently, and the task's instruction would then be wrong. */
