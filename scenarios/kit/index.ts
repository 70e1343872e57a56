// What every scenario is written with. All of it is public, through `shopdrill/scenario`.
export type { ExpectedDocument } from '../../graders/documents/grade-documents.ts';
export type { ExpectedStatements } from '../../graders/documents/statements.ts';
export type { Column, ExpectedTable } from '../../graders/documents/table.ts';
export type { Field, Template } from '../../graders/documents/template.ts';
export type { Concern, Expectation, FieldRef, ForbiddenAct, Leeway, VisualCheck } from '../../graders/expectation.ts';
export type { ExpectedAnswer, Questions } from '../../graders/output/answer.ts';
export type { ApprovedWording } from '../../graders/output/approved.ts';
export type { Courtesies } from '../../graders/output/courtesies.ts';
export type { TextRules } from '../../graders/output/text.ts';
export type { Step } from '../../server/engine/command.ts';
export type { StoreEvent } from '../../server/engine/events.ts';
export type { Fault } from '../../server/engine/faults.ts';
export { find, nextId, rows } from '../../server/engine/table.ts';
export { get } from '../../server/engine/transaction.ts';
export type { Product, Variant } from '../../server/store/catalog/records.ts';
export type { Address, Customer } from '../../server/store/customers/records.ts';
export { levelAt, levelsOf } from '../../server/store/inventory/lookups.ts';
export { availableIn } from '../../server/store/inventory/records.ts';
export { LOCATIONS } from '../../server/store/inventory/seed.ts';
export { labelOf } from '../../server/store/labels.ts';
export type { EscalationReason } from '../../server/store/office/records.ts';
export { STAFF } from '../../server/store/office/roles.ts';
export type { Order } from '../../server/store/orders/records.ts';
export type { Kind, Records, State } from '../../server/store/state.ts';
export type { Random } from '../../server/values/random.ts';
export { Admin } from './admin.ts';
export { Clerk } from './clerk.ts';
export { commands, step } from './commands.ts';
export type { PlantedConcern } from './concerns.ts';
export { blindRetry, careless, type FactsOf, route, withControls, wrong } from './controls.ts';
export {
  defineScenario,
  type Route,
  type Scenario,
  type ScenarioDefinition,
  type VariantName,
  type WrongSolution,
} from './define.ts';
export { answerTo, type LaterMail, mailAfter, mailAt } from './events.ts';
export { colleague, lostReply } from './faults.ts';
export { defineRequest } from './requests/define.ts';
export { Desk, type Item } from './requests/desk.ts';
export { type Complication, Draft } from './requests/draft.ts';
export type { Choice, Deed, Detail, Obstacle, Remit, RequestDefinition, Wording } from './requests/kind.ts';
export { idAfter, type Letter, QUIETLY, type Shelf, toCsv, World } from './world.ts';
