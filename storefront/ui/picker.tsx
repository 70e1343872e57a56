import type { FC } from 'hono/jsx';
import { labelOf } from '../../server/store/labels.ts';
import {
  FILE_LIMITS,
  FILE_TOO_LARGE,
  MAX_PICTURE_BYTES,
  PICTURE_LIMIT,
} from '../../server/store/office/file-limits.ts';
import { imageOf, mediaPath } from '../web/links.ts';
import { useVisit } from '../web/visit.ts';
import { type FieldProps, useField } from './fields.tsx';
import { Dialog, DialogButton } from './form.tsx';
import { Icon } from './icon.tsx';
import { Word } from './look.tsx';

export type PickerSource = 'products' | 'variants' | 'customers' | 'images' | 'files' | 'records' | 'evidence';

const Chip: FC<{ name: string; id: string; label: string; image?: string; gallery: boolean; quantity?: string }> = ({
  name,
  id,
  label,
  image,
  gallery,
  quantity,
}) => (
  <li class="chip" data-id={id}>
    <input type="hidden" name={name} value={id} />
    {(image || !id) && <img src={image && mediaPath(image)} alt="" />}
    <span>{label}</span>
    {quantity !== undefined && (
      <div class="input">
        <input type="text" name={`${name}Quantity`} value={quantity} aria-label={`Quantity: ${label}`} />
      </div>
    )}
    {gallery && (
      <button
        type="button"
        class="icon-button cover"
        aria-label={`Make cover: ${label}`}
        title="Make cover"
        data-to-front
      >
        <Icon name="star" />
      </button>
    )}
    <button type="button" class="icon-button" aria-label={`Remove ${label}`} title="Remove" data-remove>
      <Icon name="x" />
    </button>
  </li>
);

/** The field has no name, so the form around the picker never sends it. */
const Upload: FC<{ id: string; images: boolean; single?: boolean }> = ({ id, images, single }) => (
  <div class="field">
    <label for={id}>{images ? 'Or upload a picture' : 'Or upload a file'}</label>
    <input
      type="file"
      id={id}
      accept={images ? 'image/jpeg,image/png,image/webp' : undefined}
      multiple={!single}
      aria-describedby={`${id}-notes`}
      data-most={MAX_PICTURE_BYTES}
      data-too-large={FILE_TOO_LARGE}
    />
    <div id={`${id}-notes`}>
      <p class="field-error keep-lines" aria-live="assertive" data-upload-problems />
      <p class="subdued">{images ? `JPEG, PNG or WebP, of up to ${PICTURE_LIMIT}.` : FILE_LIMITS}</p>
    </div>
  </div>
);

interface PickerProps extends FieldProps {
  source: PickerSource;
  value: readonly string[];
  browse: string;
  /** Chooses exactly one, as the `records` source always does. */
  single?: boolean;
  /** One for each of `value`. Every chosen record then has a quantity field, which `PostedForm.lines` reads. */
  quantities?: readonly string[];
}

/** Chooses records by searching for them in a dialog. */
export const Picker: FC<PickerProps> = (props) => {
  const { name, label, source, browse } = props;
  const { state } = useVisit();
  const { typed, control, notes } = useField(props);
  const gallery = source === 'images';
  const quantities = props.quantities && (typed?.all(`${name}Quantity`) ?? props.quantities);
  return (
    <fieldset
      class="field picker"
      data-source={`/admin/lookup/${source}`}
      data-single={props.single || source === 'records' || undefined}
    >
      <legend class={props.hideLabel ? 'visually-hidden' : undefined}>
        <Word>{label}</Word>
      </legend>
      <ul class={gallery ? 'chips gallery' : quantities ? 'chips lines' : 'chips'}>
        {(typed?.all(name) ?? props.value).map((id, index) => (
          <Chip
            name={name}
            id={id}
            label={labelOf(state, id)}
            image={imageOf(state, id)}
            gallery={gallery}
            quantity={quantities && (quantities[index] ?? '')}
          />
        ))}
      </ul>
      <template>
        <Chip name={name} id="" label="" gallery={gallery} quantity={quantities && '1'} />
      </template>
      <div>
        <DialogButton opens={control.id} icon="search">
          {browse}
        </DialogButton>
      </div>
      {notes}
      <Dialog name={control.id} title={browse}>
        <div class="stack">
          <div class="search-box">
            <Icon name="search" />
            <input type="search" aria-label={`Search ${source}`} placeholder={`Search ${source}`} />
          </div>
          {(gallery || source === 'files') && (
            <Upload id={`${control.id}-upload`} images={gallery} single={props.single} />
          )}
          <div class="picker-results" />
          <footer>
            <span class="subdued" aria-live="polite" data-picker-status />
            <button type="button" class="button primary" data-closes>
              <Word>Done</Word>
            </button>
          </footer>
        </div>
      </Dialog>
    </fieldset>
  );
};

type Line = { variantId: string; quantity: number };

/** Chooses variants with a quantity of each, which `PostedForm.lines` reads. */
export const LinesPicker: FC<FieldProps & { lines?: readonly Line[]; browse?: string }> = ({
  lines = [],
  ...field
}) => (
  <Picker
    browse="Add variants"
    {...field}
    source="variants"
    value={lines.map((line) => line.variantId)}
    quantities={lines.map((line) => String(line.quantity))}
  />
);
