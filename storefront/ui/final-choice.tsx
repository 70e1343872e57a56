import type { FC } from 'hono/jsx';
import type { PostedForm } from '../web/posted-form.ts';
import { optionsFrom, Select } from './fields.tsx';

/** Nothing is chosen at first, since the choice is final. Read it with `chosen`. */
export const FinalChoice: FC<{ name: string; label: string; values: readonly string[] }> = ({
  name,
  label,
  values,
}) => <Select name={name} label={label} options={[['', `Choose a ${label.toLowerCase()}`], ...optionsFrom(values)]} />;

export function chosen<T extends string>(form: PostedForm, name: string): T {
  if (!form.text(name)) form.mistakes[name] = `Choose a ${name}.`;
  return form.choice<T>(name);
}
