import { type Child, createContext, type FC, useContext } from 'hono/jsx';
import { LAYOUTS, type LayoutName, type Look } from '../../server/episodes/layouts.ts';
import { wordIn } from '../../server/episodes/wording.ts';

/** Only the admin's frame sets it, so the shop and the outside sites look the same in every layout. */
export const LayoutContext = createContext<LayoutName>('classic');

export const useLook = (): Look => LAYOUTS[useContext(LayoutContext)];

/** One of the admin's own labels, as the layout words it. Never give it a record's text. */
export const Word: FC<{ children?: Child }> = ({ children }) => (
  <>{typeof children === 'string' ? wordIn(useContext(LayoutContext), children) : children}</>
);
