"""The durable core. From a message to its reply, read:

inbox        commits an input, and wakes a worker
queue        carries that wake-up, and `tasks` receives it
runner       takes the conversation's lock (`locks`) and its next input
assistant    sets the agent up with its `flows`, its ports and its `checkpoints`
publication  commits the turn, through the one door to the `transcript`

Then what makes inputs of its own: `approvals`, `timers` and `shop_signals`. The `sweeper` recovers from
any fault. Everything else in `chat` builds on these, and is called only through `hooks`.
"""
