/**
 * Each file in `areas/` gives the tests of every page and form what they need for some of the admin's areas.
 *
 * - `FORMS` has a row for each form: the page, the action, what is typed, a record with what it must then hold (null
 *   if it is gone), and the store to start from.
 * - `writeText(must, text)`, if there is one, makes records with the text in every place where a user can put some.
 */
export const AREAS = Object.values(import.meta.glob('./areas/*.ts', { eager: true }));
