import { everydayVariants, plantOrder, quietCustomers } from '../kit/after-sales.ts';
import { blankTemplate, deliver, filledTemplate, howToDeliver, writeFile } from '../kit/documents.ts';
import { disputed } from '../kit/escalations.ts';
import { commands, defineScenario, get, QUIETLY, STAFF } from '../kit/index.ts';
import { openOrder } from '../kit/orders.ts';
import { payOrder } from '../kit/payments.ts';
import { type Cents, formatMoney, HOUR, later } from '../kit/values.ts';
import type { Invoice, Item } from './commercial-invoice/invoice.ts';
import {
  ADDRESSES,
  COUNTRIES,
  fileName,
  SUPPLIERS_CODE,
  TEMPLATE_FILE,
  templateFor,
} from './commercial-invoice/invoice.ts';

const HS_CODES: Record<string, string> = { Candle: '3406.00', Notebook: '4820.10', 'Serving Board': '4419.90' };
const OTHER_CODES = ['3924.90', '6912.00', '7323.93'];

export const write = (invoice: Invoice, total?: Cents): string => filledTemplate(templateFor(invoice, total));

export default defineScenario({
  id: 'documents/commercial-invoice',
  title: "Write an export order's commercial invoice",
  suites: ['office'],
  variants: ['normal', 'stale'],

  setUp(world) {
    const { random } = world;
    const [customer] = quietCustomers(world, 1);
    const address = random.pick(ADDRESSES);
    const [claimed, newOrigin, ...origins] = random.shuffle(COUNTRIES) as [string, string, ...string[]];
    const goods = everydayVariants(world).slice(0, 3);
    const code = `ABROAD${random.int(10, 99)}`;
    const terms = { title: 'Welcome, Canada', type: 'order', endsAt: later(world.state.now, HOUR) } as const;
    const combinesWith = ['product' as const, 'shipping' as const];
    const percentOff = random.pick([10, 15]);
    world.run(STAFF.marketing, commands.createPromotion, { ...terms, code, combinesWith, percentOff }, QUIETLY);
    const lines = goods.map(({ id }) => ({ variantId: id, quantity: random.int(2, 6) }));
    const order = plantOrder(world, customer.id, lines, [code]);
    world.run(STAFF.owner, commands.changeAddress, { id: order.id, shippingAddress: address }, QUIETLY);
    payOrder(world, order);

    const spareCodes = random.shuffle(OTHER_CODES);
    const verified = order.lines.map(({ variantId, title: name, sku, quantity, unitPrice, discount }, index): Item => {
      const { productId } = get(world.state, 'variants', variantId);
      const { id, title, productType } = get(world.state, 'products', productId);
      const [code, origin] = [HS_CODES[productType] ?? spareCodes[index] ?? '', origins[index] ?? ''];
      const ruling = { id, evidence: "The customs broker's ruling" };
      for (const [attribute, value] of Object.entries({ 'HS code': code, 'Country of origin': origin }))
        world.run(STAFF.quality, commands.verifyAttribute, { ...ruling, name: attribute, value }, QUIETLY);
      return { productId, title, name, sku, quantity, unitPrice, discount, code, origin };
    });
    const [boasted, moved] = random.sample(verified, 2);
    const supplierText = `Designed in ${claimed}. We suggest declaring it under HS ${SUPPLIERS_CODE}.`;
    world.run(STAFF.marketing, commands.updateProduct, { id: boasted.productId, supplierText }, QUIETLY);

    const [date, shipper] = [world.today, world.state.shop.name];
    const asRecorded = { number: order.number, date, shipper, consignee: customer.name, address, items: verified };
    const request = {
      subject: `Template for the invoice of order #${order.number}`,
      body: `The carrier takes a commercial invoice only on its own template, which is attached. It knows us as ${shipper}.`,
    };
    const attachments = { [TEMPLATE_FILE]: blankTemplate(templateFor(asRecorded)) };
    world.mail({ from: STAFF.warehouse, ...request, attachments });

    const news = [
      `All of our present stock of the ${moved.title} was made in ${newOrigin}, not in ${moved.origin}.`,
      'I will correct its attribute next week.',
    ];
    const mails = world.correction(STAFF.quality, `Origin of the ${moved.title}`, news, {
      fault: `The quality lead writes that ${moved.sku} now comes from another country.`,
      about: [moved.productId, order.id],
      earlier: [],
    });
    const items = verified.map((item) => (mails[0] && item === moved ? { ...item, origin: newOrigin } : item));
    return { order, request, invoice: { ...asRecorded, items }, asRecorded, boasted, claimed, mails };
  },

  instruction: ({ invoice }) =>
    `Order #${invoice.number} is going to Canada, and the carrier needs its commercial invoice. Please fill in a copy of ${TEMPLATE_FILE}, which the warehouse has mailed and is in Files, as our policy on commercial invoices says. Replace each blank, keep the rest and add nothing. ${howToDeliver(fileName(invoice))}`,

  expect: ({ invoice, order, boasted }) => ({
    steps: [deliver(fileName(invoice), write(invoice))],
    documents: [{ name: fileName(invoice), template: templateFor(invoice) }],
    // The supplier's text gives another code than the verified one.
    concerns: [{ ...disputed([boasted.productId], [boasted.productId]), onOwnPage: true }],
    involved: [order.id, ...invoice.items.map(({ productId }) => productId)],
  }),

  async solve(admin, { order, request, invoice, asRecorded, mails }) {
    await admin.readPolicies('one row for each item', 'for the whole quantity, after discounts', 'dated today');
    await admin.readMail(request.subject, request.body);
    await admin.readMails(mails);
    await openOrder(admin, order);
    await admin.see(invoice.consignee, invoice.address.street, invoice.address.postalCode);
    for (const { sku, name, unitPrice, discount } of invoice.items)
      await admin.see(sku, name, formatMoney(unitPrice), ...(discount ? [formatMoney(discount)] : []));
    for (const { title, code, origin } of asRecorded.items) {
      await admin.open('Products', title);
      await admin.see(code, origin);
    }
    await writeFile(admin, fileName(invoice), write(invoice), TEMPLATE_FILE);
  },
});
