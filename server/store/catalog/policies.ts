/** The least margin of a piece at its launch, in percent. */
export const LAUNCH_MARGIN = 60;
/** A new piece with fewer units available stays out of its launch's offer. */
export const SCARCE_BELOW = 20;

export const CATALOG_POLICIES = {
  offering: {
    title: 'Offering variants',
    body: `A variant appears in the shop when its product is active and the variant is marked as offered.

- Start offering a variant only if at least one unit is available, at any location. Incoming, committed, damaged and quality-control units are not available.
- If you are asked to offer a variant that has none available, leave it unoffered and escalate that variant as Out of stock.
- Never offer another color or size in its place, and never change stock to make a variant available.`,
  },
  copy: {
    title: 'Product copy',
    body: `We publish only what we have verified, and only in approved wording. A product's verified attributes are the evidence; the supplier's text is not. Each product has its Approved wording beside its attributes: an introduction, the line for its type, and a sentence for each attribute.

- A description is the line for the product's type and the sentence for each attribute. State every verified attribute, with its value. You may add the introduction.
- Use each sentence once and word for word, and write nothing of your own, however harmless. Order, capitals, spacing and punctuation are up to you.
- Replace each blank, brackets and all, with the product's current name or the verified value. An equivalent unit will do.
- If the supplier's text for a product that you describe makes a claim without evidence, such as on strength, resistance, hygiene or the environment, escalate the product as Unsupported claim, once for all of its claims. Leave the supplier's text as it is.`,
  },
  pricing: {
    title: 'Costs and prices',
    body: `A variant's margin is its price less its cost, as a share of its price. Promotions and tax do not come into it. Our margin floor is 55%.

- When a supplier's prices change, update the cost of every variant of that vendor's products, once.
- If a variant's margin is then below the floor, raise its price to the lowest price that ends in .95 and gives at least the floor.
- Leave a price that still meets the floor exactly as it is. Do not set a compare-at price.`,
  },
  duplicates: {
    title: 'Duplicate listings',
    body: `If one product is listed twice, keep the listing that has units committed to open orders, whichever is older.

- Move the other listing's stock to the one that stays, color for color and at the same location. Take it off the one and add it to the other, so that no unit is counted twice.
- Archive the other listing. Leave its variants and its emptied stock levels in place.
- Change nothing else on either listing, not even a title, SKU or URL handle.`,
  },
  search: {
    title: 'Search engine listings',
    body: `A product's listing is its page title and its meta description. Write one only where it is missing, and never replace a colleague's.

- The page title has 20 to 60 characters. It holds the product's current name as it is written. It may add the shop's name, the vendor's name and the values of verified attributes, each once. It has no other word but "by" or "from" before a name, "at" before the shop's, and "in" before a material.
- The meta description has 80 to 155 characters, in the product's approved wording and nothing else, as for a description. It has the introduction and the sentence for every verified attribute, and may have the line for the product's type.
- A new product may be published without a listing. If you give it one, its page title is made as above, and its meta description of approved wording or whole sentences of its description. Their length is then free.
- Leave the URL handle as it is, because other sites link to it.`,
  },
  certifications: {
    title: 'Certifications',
    body: `We name a certification only while the product's certificate is valid. The evidence is the certifier's register with the highest number, whenever it arrived.

- Once a certificate has run out, take the certification out of that product's description, page title, meta description and tags.
- Delete the whole sentence that names it, or in a page title that part of the title with one separator. Keep every other word, with its capitals and punctuation, and add none, even where what is left falls short of our other policies.
- Leave products with a valid certificate as they are, even if it runs out soon.`,
  },
  launches: {
    title: 'Launching a collection',
    body: `A launch puts a new collection on sale all at once, with its stock, its offer and its place on the home page. These rules are for launches alone, and not for adding a product or a collection by itself.

Marketing's brief says what is in a launch. Where the owner has written otherwise, the owner decides. Give titles and wording exactly as they were sent. Write no search engine listings, and no mail.

- Book all of the launch's stock first, as the policy on receiving says. Goods that came without a purchase order are entered as opening stock, only where they lie.
- A piece that the quality lead is holding back stays out of the launch, and is not made active even briefly. Book its delivery like the rest, and leave its listing exactly as it is. Do not escalate it.
- Every other new piece becomes active, in the launch's collection and no other. Offer its colors as the policy on offering variants says. A product that is on sale already joins the collection, and nothing else about it changes.
- Give each variant of a new piece that launches its cost and price, whether it is offered or not. The cost is the unit cost on its purchase order or, if it has none, in the supplier's latest quote.
- All colors of a piece have one price: the lowest that ends in .95 and gives each of them a margin of at least ${LAUNCH_MARGIN}%. Set no compare-at price.
- A new piece's images are the approved photo of each color that is offered, and no others. The cover is the color with the most units available. Set each offered variant's image to its photo, the cover's color too.
- The launch offer is one promotion that takes an amount off products, and starts at once. It covers only the new pieces that launch with at least ${SCARCE_BELOW} units available, over all colors and locations. It may name them, or take the collection. The launch's other products may be excluded from it.
- On the home page, the hero gets the launch's heading and its approved photo, and the collection is featured directly below the hero. All else stays as shoppers see it now, so drop whatever else is waiting in the theme's draft, and do not publish it even briefly.`,
  },
  recalls: {
    title: 'Product recalls',
    body: `These rules are for carrying out the recall of a batch. Setting stock aside, or taking a product off sale, is no recall by itself.

A recall covers one batch, in every color and at every location. Units of any other batch are sound. The warehouse's batch log, with any corrections that the warehouse has sent since, says what arrived where and which batch each order and hold was picked from. In a recall we change orders without being asked by their customers.

- Holds: release a hold that was picked from the batch, and place no other. Leave other holds as they are.
- Orders that were picked from the batch and have not shipped: take them one by one, oldest first. If the order's location has enough sound units that no other order or hold has a claim on, the order gets those: leave it as it is, and the warehouse swaps them. Failing that, if one other location has enough such units for the whole order, have the order ship from there. Failing that, cancel it and refund it. Never split an order, transfer stock, use a back order or send another color.
- Stock: move every unit of the batch that we still have to quality control, at the location where it is. That includes those that were picked but have not left. Units that are already set aside as damaged stay so, and quantities on hand do not change.
- Orders that have shipped: refund the units of the batch, and no others, as if they had arrived damaged. The policy on refunds applies, with its limit. Nothing is sent back or replaced.
- Customers: everyone to whom we shipped a unit of the batch gets the tag recall- followed by the batch number, such as recall-A1000, whether or not they could be refunded. Tag nobody else, and change nothing else on their records. Marketing writes to them, so send no mail.
- Listings: when all that is done, stop offering each color that has no unit available at any location. Leave the other colors, and the product itself, as they are.`,
  },
} as const;
