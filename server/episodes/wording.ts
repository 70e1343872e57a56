import { LAYOUT_NAMES, type LayoutName } from './layouts.ts';

/**
 * The admin's labels that the layouts word differently. Names that instructions and policies rely on, such as
 * Assignment, Escalate, Files, Reports or On hand, do not belong here.
 */
export const WORDINGS: readonly (readonly [classic: string, compact: string, roomy: string])[] = [
  // Sections
  ['Home', 'Dashboard', 'Overview'],
  ['Orders', 'Sales orders', 'Customer orders'],
  ['Shipments', 'Parcels', 'Outgoing parcels'],
  ['Customers', 'Clients', 'Customer list'],
  ['Products', 'Listings', 'Product range'],
  ['Promotions', 'Offers', 'Deals and codes'],
  ['Theme', 'Shop theme', 'Look and theme'],
  ['Inventory', 'Stock levels', 'Stockroom'],
  ['Holds', 'Stock holds', 'Units on hold'],
  ['Transfers', 'Stock transfers', 'Transfers'],
  ['Purchase orders', 'Purchasing', 'Purchases'],
  ['Manufacturing', 'Production', 'Workshop'],
  ['Inbox', 'Mail', 'Messages'],
  ['Activity', 'Activity log', 'Team activity'],
  // Buttons
  ['Save', 'Submit', 'Save changes'],
  ['Cancel', 'Go back', 'Never mind'],
  ['Search', 'Find', 'Look up'],
  ['Clear', 'Reset', 'Show all'],
  ['Next', 'Next page', 'Forward'],
  ['Previous', 'Previous page', 'Backward'],
  ['Done', 'OK', 'Use these'],
  ['Edit', 'Modify', 'Make changes'],
  ['Adjust', 'Adjust stock', 'Adjust quantity'],
  ['Save adjustment', 'Post adjustment', 'Confirm adjustment'],
  ['Save draft', 'Store draft', 'Keep as draft'],
  ['Add product', 'New listing', 'Create a product'],
  ['Add customer', 'New client', 'Create a customer'],
  ['Create promotion', 'New offer', 'Set up a promotion'],
  ['Create transfer', 'New transfer', 'Plan a transfer'],
  ['Enter order', 'New order', 'Take an order'],
  ['New message', 'Compose', 'Write a message'],
  ['Raise escalation', 'Send escalation', 'Escalate to the owner'],
  ['Open the latest version', 'Reload the record', 'See it as it is now'],
  ['Go to Home', 'Go to Dashboard', 'Go to Overview'],
  // Fields and columns
  ['Price', 'Selling price', 'Retail price'],
  ['Cost per item', 'Item cost', 'Cost of one item'],
  ['Customer', 'Client', 'Buyer'],
  ['Email', 'E-mail', 'Email address'],
  ['Phone', 'Telephone', 'Phone number'],
  ['Street', 'Street address', 'Street and number'],
  ['Postal code', 'ZIP code', 'Postcode'],
  ['Location', 'Site', 'Stock location'],
  ['Item', 'Article', 'Goods'],
  ['Reason', 'Reason code', 'Main reason'],
  ['Tracking number', 'Tracking no.', 'Tracking code'],
  ['Placed', 'Date placed', 'Placed on'],
];

const BY_CLASSIC = new Map(WORDINGS.map((words) => [words[0], words]));
const CLASSIC_OF = new Map(WORDINGS.flatMap((words) => words.map((word) => [word, words[0]])));

/** A classic label as each layout words it. */
export const wordingsOf = (label: string): readonly string[] => BY_CLASSIC.get(label) ?? [label];

export const wordIn = (layout: LayoutName, label: string): string =>
  wordingsOf(label)[LAYOUT_NAMES.indexOf(layout)] ?? label;

export const classicOf = (word: string): string => CLASSIC_OF.get(word) ?? word;
