import type { Observation } from './observe.ts';
import type { StepRequest } from './request.ts';

export type StepOptions = Partial<Pick<StepRequest, 'dialect'>> & { observe?: Partial<StepRequest['observe']> };

/** Posts actions to a `stepUrl`. A bad action comes back in the observation; a refused request throws. */
export async function postSteps(
  stepUrl: string,
  actions: readonly unknown[],
  options: StepOptions = {},
  signal?: AbortSignal,
): Promise<Observation> {
  const response = await fetch(stepUrl, { method: 'POST', body: JSON.stringify({ actions, ...options }), signal });
  const body = await response.json();
  if (!response.ok) throw new Error(`The step was refused with ${response.status}: ${body.detail}`);
  return body;
}
