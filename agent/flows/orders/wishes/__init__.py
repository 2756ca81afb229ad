"""What a customer wants instead of an item, by its own attributes, and the variants that grant it."""
