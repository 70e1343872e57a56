import { Hono } from 'hono';
import { accepts } from 'hono/accepts';
import { limitBody, readJsonObject } from '../../../server/api/json-body.ts';
import { problem, problemFor } from '../../../server/api/problem.ts';
import { parseOrRefuse, Refusal } from '../../../server/engine/refusal.ts';
import type { Episode, EpisodeEnv } from '../../../server/episodes/episodes.ts';
import { NoBrowserError } from '../launch.ts';
import { asMultipart, MULTIPART } from './binary.ts';
import { stepRequest } from './request.ts';
import type { Stepper } from './stepper.ts';

const JSON_TYPE = 'application/json';

/** An episode's `stepUrl`. */
export function createSteps(steppers: WeakMap<Episode, Stepper>): Hono<EpisodeEnv> {
  const app = new Hono<EpisodeEnv>();
  app.post('/', limitBody, async (c) => {
    const stepper = steppers.get(c.var.episode);
    if (!stepper) throw new Refusal('NOT_FOUND', 'This episode takes no steps.');
    const request = parseOrRefuse(stepRequest, await readJsonObject(c));
    const observation = await stepper.step(request);
    const type = accepts(c, { header: 'Accept', supports: [JSON_TYPE, MULTIPART], default: JSON_TYPE });
    return type === MULTIPART ? asMultipart(observation, request.observe) : c.json(observation);
  });
  app.all('*', () =>
    problem(405, 'METHOD_NOT_ALLOWED', 'POST {"actions": [...]} to the step URL itself.', {}, { Allow: 'POST' }),
  );
  app.onError((error) =>
    error instanceof NoBrowserError ? problem(500, error.code, error.message) : problemFor(error),
  );
  return app;
}
