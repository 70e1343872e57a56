export const POLICY = {
  title: "Taking over a colleague's job",
  body: `Leave the store as if the brief, with its later changes, had been carried out once and without a slip.

- A handover note is written from memory. The activity log and the stock ledger say what was done, whoever did it. Nothing from before the brief is part of the job.
- Work out a new price from the price that the variant had when the brief was sent.
- Make up what was done in part, take back what was done twice, and undo what was done to the wrong record or to one that has since left the job. Do this by editing prices and tags and by adjusting stock, not by a transfer.
- A change whose note gives another purpose is other work. It does not count toward the job, and it stays.
- A price that the owner has set since the brief stands, whatever the brief says. The rest of the job still applies to that variant.`,
};
