import type { Observation } from './observe.ts';
import type { Encoding } from './request.ts';

export const MULTIPART = 'multipart/form-data';

/** An observation whose screenshot is bytes. */
export type BinaryObservation = Omit<Observation, 'screenshot'> & { image?: Buffer<ArrayBuffer> };

export const asBinary = ({ screenshot, ...rest }: Observation): BinaryObservation =>
  screenshot === undefined ? rest : { ...rest, image: Buffer.from(screenshot, 'base64') };

/** The part `observation` is JSON, and the part `image` is the screenshot. */
export function asMultipart(observation: Observation, { format }: Encoding): Response {
  const { image, ...rest } = asBinary(observation);
  const form = new FormData();
  form.set('observation', new File([JSON.stringify(rest)], 'observation.json', { type: 'application/json' }));
  if (image) form.set('image', new File([image], `screenshot.${format}`, { type: `image/${format}` }));
  return new Response(form);
}
