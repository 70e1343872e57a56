import type { Child, FC, PropsWithChildren } from 'hono/jsx';
import { inOrder } from '../../server/episodes/layouts.ts';
import { type Cents, toDecimal } from '../../server/values/money.ts';
import { humanize } from '../../server/values/text.ts';
import { toLocal } from '../../server/values/time.ts';
import { useVisit } from '../web/visit.ts';
import { useForm } from './form.tsx';
import { useLook, Word } from './look.tsx';

// Each field shows `value`, or after a refusal what was typed and what is wrong with it.

export type Option = readonly [value: string, label: string];

export const optionsFrom = (values: readonly string[]): Option[] => values.map((value) => [value, humanize(value)]);

export interface FieldProps {
  name: string;
  label: string;
  hint?: Child;
  /** For a table cell, whose column says what it is. */
  hideLabel?: boolean;
  /** The label is a record's text, which no layout may reword. */
  verbatim?: boolean;
  /** The command's input path that errors about this field carry, if it is not `name`. */
  errorPath?: string;
}

export function useField({ name, hint, errorPath = name }: FieldProps) {
  const { name: formName, rejection } = useForm();
  const id = `${formName}-${name}`;
  const about = (path: string): boolean => path === name || path === errorPath || path.startsWith(`${errorPath}.`);
  const error = Object.entries(rejection?.fields ?? {}).find(([path]) => about(path))?.[1];
  const notes = (error || hint) && (
    <div id={`${id}-notes`}>
      {error && <p class="field-error">{error}</p>}
      {hint && <p class="subdued">{hint}</p>}
    </div>
  );
  const control = {
    id,
    name,
    'aria-invalid': error ? 'true' : undefined,
    'aria-describedby': notes ? `${id}-notes` : undefined,
  } as const;
  return { typed: rejection?.form, control, notes };
}

const Labelled: FC<PropsWithChildren<FieldProps & { id: string; notes: Child }>> = ({
  id,
  label,
  hideLabel,
  verbatim,
  notes,
  children,
}) => (
  <div class="field">
    <label for={id} class={hideLabel ? 'visually-hidden' : undefined}>
      {verbatim ? label : <Word>{label}</Word>}
    </label>
    {children}
    {notes}
  </div>
);

/** Fields side by side, in the layout's order. */
export const FieldRow: FC<PropsWithChildren> = ({ children }) => (
  <div class="field-row">{[...inOrder(useLook().order, [children].flat())]}</div>
);

/** Shown only while the form's field `name` has one of these values. */
export const OnlyWhen: FC<PropsWithChildren<{ name: string; is: readonly string[] }>> = ({ name, is, children }) => (
  <div class="stack" data-when={name} data-is={is.join(' ')}>
    {children}
  </div>
);

type TextProps = FieldProps & {
  value?: string | number | null;
  placeholder?: string;
  prefix?: string;
  suffix?: string;
  counted?: boolean;
};

const Counter: FC<{ of: string }> = ({ of }) => <span class="counter" data-counts={of} />;

export const TextField: FC<TextProps> = (props) => {
  const { typed, control, notes } = useField(props);
  return (
    <Labelled {...props} id={control.id} notes={notes}>
      <div class="input">
        {props.prefix && <span aria-hidden="true">{props.prefix}</span>}
        <input
          type="text"
          {...control}
          value={typed?.has(props.name) ? typed.text(props.name) : (props.value ?? '')}
          placeholder={props.placeholder}
        />
        {props.suffix && <span aria-hidden="true">{props.suffix}</span>}
      </div>
      {props.counted && <Counter of={control.id} />}
    </Labelled>
  );
};

export const MoneyField: FC<FieldProps & { value?: Cents | null }> = ({ value, ...props }) => (
  <TextField {...props} prefix="$" value={typeof value === 'number' ? toDecimal(value) : ''} />
);

export const TextArea: FC<TextProps & { rows?: number }> = (props) => {
  const { typed, control, notes } = useField(props);
  return (
    <Labelled {...props} id={control.id} notes={notes}>
      <textarea {...control} rows={props.rows ?? 4}>
        {/* Browsers drop a line break that directly follows the tag, so this one protects the text's own. */}
        {`\n${typed?.text(props.name) ?? props.value ?? ''}`}
      </textarea>
      {props.counted && <Counter of={control.id} />}
    </Labelled>
  );
};

/** Text fields, because a browser's own date picker ignores clicks by coordinates and garbles typed years. */
export const DateTimeField: FC<FieldProps & { value?: string | null }> = ({ name, label, value }) => {
  const local = value ? toLocal(value, useVisit().state.shop.timeZone) : undefined;
  return (
    <FieldRow>
      <TextField name={name} label={`${label} date`} value={local?.date} placeholder="YYYY-MM-DD" />
      <TextField name={`${name}Time`} label={`${label} time`} value={local?.time} placeholder="HH:MM" />
    </FieldRow>
  );
};

export const Select: FC<FieldProps & { options: readonly Option[]; value?: string | null }> = (props) => {
  const { typed, control, notes } = useField(props);
  const chosen = typed?.text(props.name) ?? props.value;
  return (
    <Labelled {...props} id={control.id} notes={notes}>
      <select {...control}>
        {props.options.map(([value, label]) => (
          <option value={value} selected={value === chosen}>
            {label}
          </option>
        ))}
      </select>
    </Labelled>
  );
};

export const Checkbox: FC<FieldProps & { checked?: boolean }> = (props) => {
  const { typed, control, notes } = useField(props);
  return (
    <div class="field indented">
      <label class="choice">
        <input type="checkbox" {...control} checked={typed?.has(props.name) ?? props.checked} />
        <span class={props.hideLabel ? 'visually-hidden' : undefined}>{props.label}</span>
      </label>
      {notes}
    </div>
  );
};

/** Radio buttons for one `value`, or tick boxes for a list of them. */
export const Choices: FC<
  FieldProps & { options: readonly Option[]; value: string | readonly string[]; inline?: boolean }
> = (props) => {
  const { typed, notes } = useField(props);
  const chosen = typed?.all(props.name) ?? [props.value].flat();
  return (
    <fieldset class="field">
      <legend class={props.hideLabel ? 'visually-hidden' : undefined}>
        <Word>{props.label}</Word>
      </legend>
      <div class={props.inline ? 'choices inline' : 'choices'}>
        {props.options.map(([value, label]) => (
          <label class="choice">
            <input
              type={Array.isArray(props.value) ? 'checkbox' : 'radio'}
              name={props.name}
              value={value}
              checked={chosen.includes(value)}
            />
            {label}
          </label>
        ))}
      </div>
      {notes}
    </fieldset>
  );
};

export const FileField: FC<FieldProps> = (props) => {
  const { control, notes } = useField(props);
  return (
    <Labelled {...props} id={control.id} notes={notes}>
      <input type="file" {...control} />
    </Labelled>
  );
};
