"""A model words a turn's replies, and code checks them. Read `script`, `checks`, `speech`, then `memo`."""
