import type { FC, PropsWithChildren } from 'hono/jsx';
import { rows } from '../../../server/engine/table.ts';
import { fieldName } from '../../../server/store/changes.ts';
import { TYPEFACES } from '../../../server/store/pictures/typefaces.ts';
import {
  HERO_LAYOUTS,
  type IMAGE_SETTINGS,
  SECTION_NAMES,
  SECTIONS,
  type Section,
  STORY_LAYOUTS,
  type Theme,
} from '../../../server/store/theme/records.ts';
import { unique } from '../../../server/values/text.ts';
import { Card } from '../../ui/content.tsx';
import { FieldRow, type Option, optionsFrom, Select, TextArea, TextField, useField } from '../../ui/fields.tsx';
import { Icon } from '../../ui/icon.tsx';
import { Picker } from '../../ui/picker.tsx';
import { useVisit } from '../../web/visit.ts';
import { readouts } from './preview.tsx';
import { COLOR_PAIRS } from './settings.ts';

type Fields<Props = object> = FC<{ draft: Theme } & Props>;

const FONTS = TYPEFACES.map((face): Option => [face, face]);

/** Typed as hex codes, because a browser's own color picker ignores clicks by coordinates. */
const ColorPair: Fields<{ text: keyof typeof COLOR_PAIRS }> = ({ draft, text }) => (
  <FieldRow>
    {[COLOR_PAIRS[text], text].map((name) => (
      <div class="color-field" data-readout={name} style={`--swatch:${draft[name]}`}>
        <TextField name={name} label={fieldName(name)} value={draft[name]} hint={readouts(draft)[name]?.contrast} />
      </div>
    ))}
  </FieldRow>
);

const ImageField: Fields<{ name: (typeof IMAGE_SETTINGS)[number]; hint?: string }> = ({ draft, name, hint }) => (
  <Picker
    name={name}
    label={fieldName(name)}
    source="images"
    single
    browse={`Choose ${fieldName(name).toLowerCase()}`}
    value={[draft[name] ?? []].flat()}
    hint={hint}
  />
);

/** The ticked sections are sent in the order in which they stand. */
const SectionList: Fields = ({ draft }) => {
  const { typed, notes } = useField({ name: 'sections', label: 'Sections' });
  const shown = typed?.all<Section>('sections').filter((each) => SECTIONS.includes(each)) ?? draft.sections;
  return (
    <div class="field">
      <ol class="section-list">
        {unique([...shown, ...SECTIONS]).map((section) => (
          <li>
            <label class="choice">
              <input type="checkbox" name="sections" value={section} checked={shown.includes(section)} />
              {SECTION_NAMES[section]}
            </label>
            {['up', 'down'].map((way) => (
              <button
                type="button"
                class="icon-button"
                aria-label={`Move ${SECTION_NAMES[section]} ${way}`}
                title={`Move ${way}`}
                data-move={way}
              >
                <Icon name={`arrow-${way}`} />
              </button>
            ))}
          </li>
        ))}
      </ol>
      {notes}
    </div>
  );
};

// biome-ignore format: one control to a line reads as a table
const CROP_CONTROLS = [
  { part: 'x', label: 'Horizontal', range: '0 100', steps: [['Show more of the left', 'arrow-left', -5], ['Show more of the right', 'arrow-right', 5]] },
  { part: 'y', label: 'Vertical', range: '0 100', steps: [['Show more of the top', 'arrow-up', -5], ['Show more of the bottom', 'arrow-down', 5]] },
  { part: 'zoom', label: 'Zoom', range: '100 300', steps: [['Zoom out', 'zoom-out', -10], ['Zoom in', 'zoom-in', 10]] },
] as const;

const CropFields: Fields = ({ draft }) => (
  <fieldset class="field" data-shows=".hero .framed">
    <legend>Hero crop</legend>
    <FieldRow>
      {CROP_CONTROLS.map(({ part, label, range, steps }) => (
        <div class="stepper" data-range={range}>
          <TextField name={`heroCrop.${part}`} label={label} value={draft.heroCrop[part]} suffix="%" />
          {steps.map(([name, icon, step]) => (
            <button type="button" class="button" aria-label={name} title={name} data-step={step}>
              <Icon name={icon} />
            </button>
          ))}
        </div>
      ))}
    </FieldRow>
    <div>
      <p class="subdued">0% keeps the left or top edge in view. Phones show a narrower part of the image.</p>
    </div>
  </fieldset>
);

/** Working in a group scrolls the preview to what it `shows`. */
const Group: FC<PropsWithChildren<{ title: string; shows: string; hint?: string }>> = ({ shows, ...card }) => (
  <div data-shows={shows}>
    <Card {...card} />
  </div>
);

export const ThemeFields: Fields = ({ draft }) => {
  const collections = rows(useVisit().state.collections).map(({ id, title }): Option => [id, title]);
  return (
    <div class="stack">
      <Group title="Brand" shows=".shop">
        <ImageField draft={draft} name="logoId" hint="With no logo, the shop's name is shown." />
        <ColorPair draft={draft} text="textColor" />
        <ColorPair draft={draft} text="buttonTextColor" />
        <FieldRow>
          <Select name="headingFont" label="Heading font" options={FONTS} value={draft.headingFont} />
          <Select name="bodyFont" label="Body font" options={FONTS} value={draft.bodyFont} />
        </FieldRow>
      </Group>
      <Group title="Announcement bar" shows=".shop">
        <TextField name="announcement" label="Announcement" value={draft.announcement} hint="Leave blank for no bar." />
        <ColorPair draft={draft} text="barTextColor" />
      </Group>
      <Card title="Home page sections" hint="Ticked sections are shown, in this order.">
        <SectionList draft={draft} />
      </Card>
      <Group title="Hero" shows=".hero">
        <TextField name="heroHeading" label="Hero heading" value={draft.heroHeading} />
        <TextField name="heroText" label="Hero text" value={draft.heroText} />
        <ColorPair draft={draft} text="heroTextColor" />
        <Select name="heroLayout" label="Hero layout" options={optionsFrom(HERO_LAYOUTS)} value={draft.heroLayout} />
        <ImageField draft={draft} name="heroImageId" hint="With no image, two bestsellers are shown." />
        <CropFields draft={draft} />
      </Group>
      <Group title="Featured collection" shows=".featured">
        <Select
          name="featuredCollectionId"
          label="Collection"
          options={[['', 'None'], ...collections]}
          value={draft.featuredCollectionId}
        />
      </Group>
      <Group title="Story" shows=".story">
        <TextField name="storyHeading" label="Story heading" value={draft.storyHeading} />
        <TextArea name="storyText" label="Story text" value={draft.storyText} />
        <Select
          name="storyLayout"
          label="Story layout"
          options={optionsFrom(STORY_LAYOUTS)}
          value={draft.storyLayout}
        />
        <ImageField draft={draft} name="storyImageId" />
      </Group>
    </div>
  );
};
