import type { FC } from 'hono/jsx';
import { useVisit } from '../web/visit.ts';
import type { ShelfItem } from './shelf.tsx';

/** Up to this many variants are shown whole, so that one click picks any of them. */
const MOST_SHOWN_WHOLE = 24;

interface ChoiceProps {
  optionNames: readonly string[];
  items: readonly ShelfItem[];
  chosen: ShelfItem;
}

const Row: FC<{ names: readonly string[]; choices: [string, ShelfItem][]; chosen: ShelfItem }> = (props) => (
  <nav class="variants" aria-label={props.names.join(' and ')}>
    <p>{props.names.join(' / ')}</p>
    {props.choices.map(([label, item]) => (
      <a
        href={`${useVisit().path}?variant=${item.variant.id}`}
        aria-current={item === props.chosen ? 'true' : undefined}
      >
        {label}
        {item.available === 0 && ' (sold out)'}
      </a>
    ))}
  </nav>
);

/** Keeps what it can of the chosen values, earlier options first, so that choosing from the top reaches every variant. */
function nearest(candidates: readonly ShelfItem[], chosen: ShelfItem): ShelfItem {
  let left = candidates;
  for (const [at, value] of chosen.variant.options.entries()) {
    const same = left.filter(({ variant }) => variant.options[at] === value);
    if (same.length > 0) left = same;
  }
  return left.find(({ available }) => available !== 0) ?? left[0] ?? chosen;
}

function choicesFor(at: number, { items, chosen }: ChoiceProps): [string, ShelfItem][] {
  const byValue = new Map<string, ShelfItem[]>();
  for (const item of items) {
    const value = item.variant.options[at] ?? '';
    byValue.set(value, [...(byValue.get(value) ?? []), item]);
  }
  return [...byValue].map(([value, candidates]) => [value, nearest(candidates, chosen)]);
}

/** A row of whole variants, or with many of them a row for each option. */
export const VariantChoice: FC<ChoiceProps> = (props) => {
  const { optionNames, items, chosen } = props;
  if (items.length <= MOST_SHOWN_WHOLE) {
    const choices = items.map((item): [string, ShelfItem] => [item.variant.options.join(' / '), item]);
    return <Row names={optionNames} choices={choices} chosen={chosen} />;
  }
  return (
    <>
      {optionNames.map((name, at) => (
        <Row names={[name]} choices={choicesFor(at, props)} chosen={chosen} />
      ))}
    </>
  );
};
