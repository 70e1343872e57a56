import { rows } from '../../server/engine/table.ts';
import { ALL_KINDS, KINDS } from '../../server/store/state.ts';
import { humanize } from '../../server/values/text.ts';

const VALUES = [
  'Mug',
  'Décor',
  '日本',
  'a@b.example',
  '12.50',
  '2027-03-05',
  '2028-01-01T00:00:00Z',
  1,
  5,
  true,
  false,
];

/** `supplierId` names a supplier, and `levelIds` stock levels. */
function idsFor(field, state) {
  const noun = humanize(field.replace(/Ids?$/, '')).toLowerCase();
  const kinds = ALL_KINDS.filter((kind) => KINDS[kind].noun.endsWith(noun));
  return (kinds.length > 0 ? kinds : ALL_KINDS).flatMap((kind) => rows(state[kind]).map(({ id }) => id));
}

function drawValue(schema, field, state, pick) {
  if (schema.shape) return drawInput(schema, state, pick);
  if (schema.element) return [drawValue(schema.element, field, state, pick)];
  if (schema.unwrap) return drawValue(schema.unwrap(), field, state, pick);
  if (/Ids?$/.test(field)) return pick(idsFor(field, state));
  return pick([...Object.values(schema.enum ?? {}), ...VALUES].filter((value) => schema.safeParse(value).success));
}

/** An input that the schema takes, without its `id`. Any field that may be left out is, half of the time. */
export function drawInput({ shape }, state, pick) {
  const fields = Object.entries(shape).filter(
    ([field, schema]) => field !== 'id' && (!schema.safeParse(undefined).success || pick([true, false])),
  );
  return Object.fromEntries(fields.map(([field, schema]) => [field, drawValue(schema, field, state, pick)]));
}
