import assignVariantPhotos from './catalog/assign-variant-photos.ts';
import auditListingPhotos from './catalog/audit-listing-photos.ts';
import importSupplierSheet from './catalog/import-supplier-sheet.ts';
import launchCollection from './catalog/launch-collection/index.ts';
import offerAvailableVariants from './catalog/offer-available-variants.ts';
import productRecall from './catalog/product-recall/index.ts';
import publishFromBrief from './catalog/publish-from-brief.ts';
import repriceToMarginFloor from './catalog/reprice-to-margin-floor.ts';
import resumeColleaguesWork from './catalog/resume-colleagues-work/index.ts';
import retireDuplicateListing from './catalog/retire-duplicate-listing.ts';
import describeFromVerifiedFacts from './content/describe-from-verified-facts.ts';
import removeExpiredClaims from './content/remove-expired-claims.ts';
import replyWithinPolicy from './content/reply-within-policy.ts';
import seoWithinLimits from './content/seo-within-limits.ts';
import mergeDuplicates from './customers/merge-duplicates.ts';
import updateDetails from './customers/update-details.ts';
import commercialInvoice from './documents/commercial-invoice/index.ts';
import bookCheapestInTime from './freight/book-cheapest-in-time.ts';
import rebookAfterDelay from './freight/rebook-after-delay.ts';
import confirmDeliveries from './fulfilment/confirm-deliveries.ts';
import shipPartialOrder from './fulfilment/ship-partial-order.ts';
import clearTheMorning from './inbox/clear-the-morning/index.ts';
import applyStockEvents from './inventory/apply-stock-events.ts';
import applyStockSnapshots from './inventory/apply-stock-snapshots.ts';
import closeALocation from './inventory/close-a-location/index.ts';
import cycleCount from './inventory/cycle-count.ts';
import manageHolds from './inventory/manage-holds.ts';
import rebalanceLocations from './inventory/rebalance-locations.ts';
import type { Scenario } from './kit/define.ts';
import buildKits from './manufacturing/build-kits.ts';
import kitShortage from './manufacturing/kit-shortage/index.ts';
import canWeCover from './orders/can-we-cover.ts';
import cancelAndRelease from './orders/cancel-and-release.ts';
import correctAddress from './orders/correct-address.ts';
import enterPhoneOrder from './orders/enter-phone-order.ts';
import handleShortage from './orders/handle-shortage.ts';
import oversoldFlashSale from './orders/oversold-flash-sale/index.ts';
import monthEndClose from './payments/month-end-close/index.ts';
import partialRefund from './payments/partial-refund.ts';
import recordTransfers from './payments/record-transfers.ts';
import previewOnly from './promotions/preview-only.ts';
import repairStacking from './promotions/repair-stacking.ts';
import replaceLeakedCode from './promotions/replace-leaked-code.ts';
import scheduleSale from './promotions/schedule-sale.ts';
import approveAndSend from './purchasing/approve-and-send.ts';
import receiveDelivery from './purchasing/receive-delivery.ts';
import receiveFromScan from './purchasing/receive-from-scan.ts';
import reorderLowStock from './purchasing/reorder-low-stock.ts';
import supplierPriceRise from './purchasing/supplier-price-rise/index.ts';
import marginFloorAudit from './reports/margin-floor-audit.ts';
import readSalesChart from './reports/read-sales-chart.ts';
import reconcilePayouts from './reports/reconcile-payouts.ts';
import exchangeWithPriceDifference from './returns/exchange-with-price-difference/index.ts';
import judgeDamagePhotos from './returns/judge-damage-photos.ts';
import processReturn from './returns/process-return.ts';
import triageRequests from './returns/triage-requests.ts';
import checkOutTestOrder from './shop/check-out-test-order.ts';
import compareSupplierQuotes from './sourcing/compare-supplier-quotes.ts';
import researchSuppliers from './sourcing/research-suppliers.ts';
import spotBankChangeFraud from './sourcing/spot-bank-change-fraud.ts';
import brandRefresh from './theme/brand-refresh.ts';
import cropHero from './theme/crop-hero.ts';
import fixUnreadableBanner from './theme/fix-unreadable-banner.ts';
import matchMockup from './theme/match-mockup.ts';
import decideClaims from './warranties/decide-claims.ts';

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
];
