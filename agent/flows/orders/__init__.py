"""Steps and wording that the flows about an order share."""
