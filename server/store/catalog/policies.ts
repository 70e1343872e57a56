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
} as const;
