// Start hashes, ids, pages and the API's documents depend on these orders, which cut across the areas. They are closed:
// a name that is not listed comes after those that are, so nothing new is ever added here.

export const PUBLISHED_ORDER = {
  kinds: `products variants collections locations inventory ledger holds transfers promotions customers orders
    shipments suppliers supplierItems purchaseOrders receipts billsOfMaterials workOrders freightRates
    freightContacts freightBookings supplierSites staff payments refunds returns claims themes threads
    messages files policies escalations history`,
  commands: `productCommands variantCommands collectionCommands importCommands inventoryCommands holdCommands
    transferCommands locationCommands customerCommands promotionCommands orderCommands shipmentCommands
    supplierCommands purchaseCommands receiptCommands billCommands workCommands freightCommands
    mailCommands paymentCommands returnCommands claimCommands themeCommands fileCommands
    escalationCommands policyCommands`,
  resources: `products variants collections locations inventory ledger holds transfers promotions customers orders
    shipments suppliers supplierItems purchaseOrders receipts billsOfMaterials workOrders
    freightBookings freightContacts threads payments refunds returns claims themes messages files
    policies escalations staff`,
  queries: `getShop previewImport exportProducts exportInventory quoteBasket getBalance getWarranties
    searchQuotes listSavedReplies listActivity reportSales`,
  seeds: `seedOffice seedCatalog seedInventory seedPurchasing seedManufacturing seedFreight seedSupplierSites
    seedCustomers seedPromotions seedOrders seedPayments seedReturns seedWarranties seedHolds
    seedTransfers`,
  policies: `conduct slips firstTries promotionTerms openFields escalations notes offering counts movements
    orders orderChanges shipping exports stockReasons cycleCounts holds stockTransfers customerDetails
    customerDuplicates promotions reordering approvals receiving building freight bankDetails copy
    pricing duplicates leaks search certifications theme refunds transfers warranties returnRequests
    returnedGoods returns`,
  permissions: `catalog.write catalog.verify inventory.write customers.write promotions.write theme.write
    orders.write shipments.write purchasing.write purchasing.approve purchasing.receive
    manufacturing.write freight.write inbox.write payments.write refunds.write returns.write
    claims.write files.write escalations.raise escalations.resolve policies.write`,
};

/** How each role's permissions begin. */
export const PUBLISHED_ROLE_ORDER = {
  owner: '',
  associate: `catalog.write inventory.write promotions.write theme.write orders.write customers.write
    shipments.write purchasing.approve purchasing.write purchasing.receive manufacturing.write
    freight.write payments.write refunds.write returns.write claims.write`,
  quality: 'catalog.write catalog.verify inventory.write claims.write',
  warehouse: 'inventory.write shipments.write returns.write',
  marketing: 'catalog.write promotions.write theme.write customers.write',
};

export function inOrder<T>(order: string, entries: readonly [name: string, value: T][]): [string, T][] {
  const names = order.split(/\s+/);
  const rank = (name: string): number => (names.includes(name) ? names.indexOf(name) : names.length);
  return entries.toSorted(([a], [b]) => rank(a) - rank(b));
}
