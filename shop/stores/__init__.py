"""The shop port on a live store: Shopify or WooCommerce. docs/stores.md says what each can do."""
