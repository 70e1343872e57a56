export const MARGIN_FLOOR = 55;

export const POLICY = {
  title: "Carrying a supplier's rise through",
  body: `This adds to the policy on costs and prices. A new cost is per unit, and goes on the variant and on that supplier's item for it. Other suppliers' items and orders stay as they are, even for the same variant.

- What we have agreed with a supplier goes before its price list, for as long as the agreement lasts. Agreements are in the note on the supplier, or on the purchase order that they are about.
- The one exception to repricing is a price that we have promised to shoppers, which the variant's staff note records. While the promise lasts, keep the price. If it is then below the margin floor, escalate the variant as Needs approval.
- Put the new costs on every open purchase order that the supplier will invoice at them. Change no quantity, leave a draft a draft, and send and cancel nothing.
- An approved order whose total rises loses its approval. Approve it again if the policy on approving lets you, and otherwise do as that policy says.
- Then check each promotion of the type Amount off products that has not ended, by itself, with or without a code. It must leave every variant whose cost rose selling for at least twice its cost, at the cost and price that the variant now has.
- If one that has not started yet falls short, exclude each product that has such a variant from it, and leave its other terms and the collections as they are. If a running one falls short, leave it as it is and escalate the promotion as Needs approval.
- Write no mail about any of this.`,
};
