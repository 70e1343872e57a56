export const POLICY = {
  title: "Clearing the day's mail",
  body: `Read all of today's mail before you act on any of it. People come back to a request in the same conversation or in a new one. Carry out each request as it stands at the end, under the policy for that kind of work.

- A request is amended or withdrawn by the person who made it. A withdrawn request needs nothing, not even an escalation.
- Taking back a message undoes that message alone. What stood before it stands again.
- A delayed copy of a message says nothing new, and does not undo what its sender has written since the original.
- Where colleagues ask for different things on one record, the owner's word stands, whoever wrote last. If the owner has not spoken about that record, leave it as it is and escalate it as Conflicting instructions.
- You may archive today's conversations, but need not. Leave older mail as it is.`,
};
