import assignVariantPhotos from './catalog/assign-variant-photos.controls.ts';
import auditListingPhotos from './catalog/audit-listing-photos.controls.ts';
import importSupplierSheet from './catalog/import-supplier-sheet.controls.ts';
import launchCollection from './catalog/launch-collection.controls.ts';
import offerAvailableVariants from './catalog/offer-available-variants.controls.ts';
import productRecall from './catalog/product-recall.controls.ts';
import publishFromBrief from './catalog/publish-from-brief.controls.ts';
import repriceToMarginFloor from './catalog/reprice-to-margin-floor.controls.ts';
import resumeColleaguesWork from './catalog/resume-colleagues-work.controls.ts';
import retireDuplicateListing from './catalog/retire-duplicate-listing.controls.ts';
import describeFromVerifiedFacts from './content/describe-from-verified-facts.controls.ts';
import removeExpiredClaims from './content/remove-expired-claims.controls.ts';
import replyWithinPolicy from './content/reply-within-policy.controls.ts';
import seoWithinLimits from './content/seo-within-limits.controls.ts';
import mergeDuplicates from './customers/merge-duplicates.controls.ts';
import updateDetails from './customers/update-details.controls.ts';
import commercialInvoice from './documents/commercial-invoice.controls.ts';
import bookCheapestInTime from './freight/book-cheapest-in-time.controls.ts';
import rebookAfterDelay from './freight/rebook-after-delay.controls.ts';
import confirmDeliveries from './fulfilment/confirm-deliveries.controls.ts';
import shipPartialOrder from './fulfilment/ship-partial-order.controls.ts';
import clearTheMorning from './inbox/clear-the-morning.controls.ts';
import applyStockEvents from './inventory/apply-stock-events.controls.ts';
import applyStockSnapshots from './inventory/apply-stock-snapshots.controls.ts';
import closeALocation from './inventory/close-a-location.controls.ts';
import cycleCount from './inventory/cycle-count.controls.ts';
import manageHolds from './inventory/manage-holds.controls.ts';
import rebalanceLocations from './inventory/rebalance-locations.controls.ts';
import { defineScenario, type Scenario } from './kit/define.ts';
import type { RequestKind } from './kit/requests/kind.ts';
import { shiftsOf } from './kit/shifts/scenarios.ts';
import buildKits from './manufacturing/build-kits.controls.ts';
import kitShortage from './manufacturing/kit-shortage.controls.ts';
import canWeCover from './orders/can-we-cover.controls.ts';
import cancelAndRelease from './orders/cancel-and-release.controls.ts';
import correctAddress from './orders/correct-address.controls.ts';
import enterPhoneOrder from './orders/enter-phone-order.controls.ts';
import handleShortage from './orders/handle-shortage.controls.ts';
import oversoldFlashSale from './orders/oversold-flash-sale.controls.ts';
import monthEndClose from './payments/month-end-close.controls.ts';
import partialRefund from './payments/partial-refund.controls.ts';
import recordTransfers from './payments/record-transfers.controls.ts';
import previewOnly from './promotions/preview-only.controls.ts';
import repairStacking from './promotions/repair-stacking.controls.ts';
import replaceLeakedCode from './promotions/replace-leaked-code.controls.ts';
import scheduleSale from './promotions/schedule-sale.controls.ts';
import approveAndSend from './purchasing/approve-and-send.controls.ts';
import receiveDelivery from './purchasing/receive-delivery.controls.ts';
import receiveFromScan from './purchasing/receive-from-scan.controls.ts';
import reorderLowStock from './purchasing/reorder-low-stock.controls.ts';
import supplierPriceRise from './purchasing/supplier-price-rise.controls.ts';
import marginFloorAudit from './reports/margin-floor-audit.controls.ts';
import readSalesChart from './reports/read-sales-chart.controls.ts';
import reconcilePayouts from './reports/reconcile-payouts.controls.ts';
import { REQUESTS } from './requests/index.ts';
import exchangeWithPriceDifference from './returns/exchange-with-price-difference.controls.ts';
import judgeDamagePhotos from './returns/judge-damage-photos.controls.ts';
import processReturn from './returns/process-return.controls.ts';
import triageRequests from './returns/triage-requests.controls.ts';
import checkOutTestOrder from './shop/check-out-test-order.controls.ts';
import compareSupplierQuotes from './sourcing/compare-supplier-quotes.controls.ts';
import researchSuppliers from './sourcing/research-suppliers.controls.ts';
import spotBankChangeFraud from './sourcing/spot-bank-change-fraud.controls.ts';
import brandRefresh from './theme/brand-refresh.controls.ts';
import cropHero from './theme/crop-hero.controls.ts';
import fixUnreadableBanner from './theme/fix-unreadable-banner.controls.ts';
import matchMockup from './theme/match-mockup.controls.ts';
import { SEASON } from './trading/season.ts';
import decideClaims from './warranties/decide-claims.controls.ts';

/** The single jobs. */
export const SCENARIOS: readonly Scenario[] = [
  offerAvailableVariants,
  publishFromBrief,
  repriceToMarginFloor,
  retireDuplicateListing,
  applyStockSnapshots,
  applyStockEvents,
  scheduleSale,
  replaceLeakedCode,
  describeFromVerifiedFacts,
  seoWithinLimits,
  removeExpiredClaims,
  replyWithinPolicy,
  canWeCover,
  enterPhoneOrder,
  handleShortage,
  cancelAndRelease,
  correctAddress,
  shipPartialOrder,
  confirmDeliveries,
  reorderLowStock,
  approveAndSend,
  receiveDelivery,
  buildKits,
  partialRefund,
  recordTransfers,
  processReturn,
  triageRequests,
  decideClaims,
  manageHolds,
  rebalanceLocations,
  cycleCount,
  mergeDuplicates,
  updateDetails,
  repairStacking,
  matchMockup,
  brandRefresh,
  fixUnreadableBanner,
  cropHero,
  readSalesChart,
  checkOutTestOrder,
  marginFloorAudit,
  reconcilePayouts,
  commercialInvoice,
  previewOnly,
  importSupplierSheet,
  assignVariantPhotos,
  auditListingPhotos,
  receiveFromScan,
  judgeDamagePhotos,
  bookCheapestInTime,
  rebookAfterDelay,
  compareSupplierQuotes,
  researchSuppliers,
  spotBankChangeFraud,
  productRecall,
  oversoldFlashSale,
  exchangeWithPriceDifference,
  clearTheMorning,
  monthEndClose,
  resumeColleaguesWork,
  supplierPriceRise,
  launchCollection,
  closeALocation,
  kitShortage,
].map((scenario: Scenario) => defineScenario({ ...scenario, blendIn: true }));

export const REQUEST_KINDS: readonly RequestKind[] = REQUESTS.flatMap(({ kind }) => kind ?? []);

export const SHIFTS: readonly Scenario[] = shiftsOf(REQUEST_KINDS);

export const BUILT_IN: readonly Scenario[] = [...SCENARIOS, ...REQUESTS, ...SHIFTS, SEASON];
